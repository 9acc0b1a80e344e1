# ONNX Runtime's own benchmark program, which nobody publishes. It loads whichever libonnxruntime.so.1 it finds.
FROM debian:trixie-slim
ARG ENVGEN_MIRROR
RUN mirror=${ENVGEN_MIRROR:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: trixie' | head -n 1)} && \
    rm -f /etc/apt/sources.list.d/* && \
    printf '%s %s trixie main\n' deb "$mirror" deb-src "$mirror" >/etc/apt/sources.list && \
    apt-get update && \
    apt-get install --yes --no-install-recommends g++ libabsl-dev libboost-dev libeigen3-dev libflatbuffers-dev \
      libhowardhinnant-date-dev libmsgsl-dev libonnx-dev libprotobuf-dev libre2-dev libsafeint-dev \
      nlohmann-json3-dev protobuf-compiler python3-onnx xz-utils
WORKDIR /source
RUN apt-get source --download-only onnxruntime && tar -xf ./*.orig.tar.xz --strip-components=1
COPY perf-test.sh /
RUN sh /perf-test.sh
