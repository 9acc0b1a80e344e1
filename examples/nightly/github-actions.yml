# For .github/workflows/. The runners need envgen and an engine, whose cache they should keep.
name: nightly
on:
  schedule: [{cron: "17 2 * * *"}]
  workflow_dispatch:
permissions: {contents: read}

jobs:
  build:
    runs-on: self-hosted
    strategy:
      fail-fast: false
      matrix: {shard: [1, 2, 3]}
    steps:
      - uses: actions/checkout@v4
      - run: envgen build fleet.yaml --keep-going --shard ${{ matrix.shard }}/3 --summary dist/summary.json
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: "shard-${{ matrix.shard }}", path: dist}

  report:
    needs: build
    if: always()
    runs-on: self-hosted
    steps:
      - run: rm -rf shard-*
      - uses: actions/download-artifact@v4
        with: {pattern: shard-*}
      - run: envgen report shard-*/summary.json --html night.html --junit junit.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: night, path: "night.html\njunit.xml"}
