# For .gitlab-ci.yml, with a pipeline schedule. The runners need envgen and buildah.
build:
  rules: [{if: $CI_PIPELINE_SOURCE == "schedule"}]
  parallel: 3
  script:
    - echo "$CI_REGISTRY_PASSWORD" | buildah login -u "$CI_REGISTRY_USER" --password-stdin "$CI_REGISTRY"
    - >
      envgen build fleet.yaml --keep-going --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --engine buildah
      --cache-from "$CI_REGISTRY_IMAGE/cache" --cache-to "$CI_REGISTRY_IMAGE/cache"
      --junit junit.xml --html dist/night.html
  artifacts:
    when: always
    paths: [dist]
    reports: {junit: junit.xml}
