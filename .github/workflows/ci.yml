name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: debian:12
      # The tests make user and mount namespaces.
      options: --privileged
    steps:
      # Without git, the next step would fetch an archive instead of a repository.
      - name: Install git
        run: |
          apt-get -qq update
          apt-get -qq install -y --no-install-recommends ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          # The upgrade test builds an earlier release from the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run
