# Cross-builds @NAME@.tar.gz for a @CPU@, and tests it under QEMU.
# Written by envgen. To change it, edit the profile and run envgen again.
#
# Build it, and copy the tarball and its report out of the image:
#
#   docker build -t @IMAGE@ - < Dockerfile
#   id=$(docker create @IMAGE@)
#   docker cp "$id":/@NAME@.tar.gz . && docker cp "$id":/@NAME@.report.json .
#   docker rm "$id"
#
# `--target env` gives an image to work in by hand. `--build-arg MIRROR=URL` names a Debian archive.

ARG BASE=@BASE@

# What every step starts from.
FROM $BASE AS base
LABEL org.envgen=1
# Some engines go through every file of an image after each instruction, so install fewer.
RUN { printf 'path-exclude=/usr/share/%s/*\n' 'cmake-*/Help' doc lintian locale man zoneinfo; \
      printf 'path-include=/usr/share/%s\n' 'doc/*/copyright' 'zoneinfo/Etc/*'; \
    } >/etc/dpkg/dpkg.cfg.d/envgen
