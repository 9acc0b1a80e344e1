# The env image, with a QEMU that can count instructions. Debian 13's is static and loads no
# plugins, so this takes Debian 12's.
ARG ENV_IMAGE
FROM $ENV_IMAGE
ARG ENVGEN_MIRROR
RUN mirror=${ENVGEN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: trixie' | head -n 1)} && \
    rm -f /etc/apt/sources.list.d/* && \
    printf 'deb %s %s main\n' "$mirror" trixie "$mirror" bookworm >/etc/apt/sources.list && \
    apt-get update && \
    apt-get install --yes --no-install-recommends gcc libc6-dev qemu-user/bookworm
COPY count-instructions.c /opt/
RUN gcc -O2 -shared -fPIC /opt/count-instructions.c -o /opt/count-instructions.so
