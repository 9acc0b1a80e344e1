# A board for the tests of devices: Debian's arm64 kernel under qemu-system, with BusyBox and three
# servers. adbd asks for no key, so run this only with --network none.
FROM debian:trixie-slim
ARG ENVGEN_MIRROR
RUN mirror=${ENVGEN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: trixie' | head -n 1)} && \
    rm -f /etc/apt/sources.list.d/* && \
    echo "deb $mirror trixie main" >/etc/apt/sources.list && \
    dpkg --add-architecture arm64 && \
    apt-get update && \
    apt-get install --yes --no-install-recommends adb cpio dosfstools kmod netcat-openbsd qemu-system-arm xz-utils
COPY assemble.sh init.sh /lab/
RUN sh /lab/assemble.sh
COPY boot.sh /lab/
CMD ["sh", "/lab/boot.sh"]
