name: Performance gate

on:
  pull_request:
    types: [opened, synchronize, reopened, edited]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    container: gcc:16
    defaults:
      run:
        shell: bash
    timeout-minutes: 30
    steps:
      - uses: lukka/get-cmake@latest
        with:
          cmakeVersion: ~4.4.0
      # The merge commit and its parents, of which the first is the base.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      # Each line "Accept-slowdown: PATTERN" in the pull request's text accepts those cases.
      - name: Gate against the base
        env:
          TEXT: ${{ github.event.pull_request.body }}
        run: |
          git config --global --add safe.directory '*' # the container is not the checkout's owner
          mapfile -t accepted < <(sed -En 's/^\s*Accept-slowdown:\s*(.*\S)\s*$/--accept=\1/p' <<<"$TEXT")
          scripts/gate HEAD^1 --out gate.jsonl --summary gate.md --junit gate.xml "${accepted[@]}"
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('gate.md') != '' }}
        run: cat gate.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: gate
          path: gate.*
