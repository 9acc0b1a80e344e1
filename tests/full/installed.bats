#!/usr/bin/env bats
# A new user of a clean Debian system follows the README. Its Docker client talks to this machine's
# daemon, which spares each test a cold build.
# shellcheck disable=SC2016 # Some text must not expand.
load ../common
load ../bare-firmware
load ../manual
load ../real-models

# on_clean_debian: runs the script on stdin there, as a user with sudo. This folder is /shared.
# It has this machine's mirrors, and trusts the same certificates.
on_clean_debian() {
  needs_docker
  chmod 755 .
  cat >script
  docker run --rm --label org.envgen=1 -e ENVGEN_MIRROR -e PIP_INDEX_URL -e DEBIAN_FRONTEND=noninteractive \
    -v "$PWD:/shared" -v /etc/ssl/certs/ca-certificates.crt:/usr/local/share/ca-certificates/host.crt:ro \
    -v /var/run/docker.sock:/var/run/docker.sock "$(provide_base)" sh -ec '
      trap "chown -R $0 /shared" EXIT
      apt-get update -qq
      apt-get install -qq --no-install-recommends docker-cli git make passwd sudo >/dev/null
      groupadd --non-unique --gid "$(stat -c %g /var/run/docker.sock)" engine
      useradd --create-home --groups engine newcomer
      echo "newcomer ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/newcomer
      chown -R newcomer /shared
      runuser -u newcomer -- sh -ec "cd; . /shared/script"
      ! find /home/newcomer ! -user newcomer | grep .' "$(id -u)"
}

# Outside the checkout, in a folder with a space in its name.
first_example() {
  echo 'mkdir "my boards" && cd "my boards" && cp /shared/firmware.img.xz /shared/resnet18.onnx .'
  echo 'envgen doctor && bash /shared/example.sh && cp dist/camera.report.json /shared'
}

@test "from a clone by its URL, and then from its .deb, envgen runs the README's first example for an ordinary user" {
  git clone --quiet --bare "$ROOT" envgen.git || skip 'not a clone'
  provide_models
  cp "$MODELS/resnet18.onnx" .
  debian_files firmware cortex-a53 bullseye 'libc6, busybox-static' 'float-abi: hard'
  card firmware
  script_of README.md envgen >example.sh
  script_of README.md install >readme.sh
  script_of docs/getting-started.md getting-started install >manual.sh
  on_clean_debian <<END
git clone file:///shared/envgen.git
(cd envgen && bash /shared/readme.sh && bash /shared/manual.sh && make deb && cp build/*.deb /shared)
$(first_example)
END
  same "$(statuses passed camera.report.json)" 'model/resnet18-onnxruntime model/resnet18-xnnpack'

  rm -r envgen.git camera.report.json
  on_clean_debian <<END
sudo apt-get install -qq --no-install-recommends /shared/envgen_*.deb >/dev/null
$(first_example)
END
  same "$(statuses passed camera.report.json)" 'model/resnet18-onnxruntime model/resnet18-xnnpack'
}
