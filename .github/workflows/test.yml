name: Test

on:
  pull_request:
  workflow_call: # pages.yml calls this for each push to main.
    inputs:
      full:
        description: Add the slow tests, Firefox and WebKit
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04 # It has Chrome, Firefox, geckodriver and Xvfb.
    timeout-minutes: ${{ inputs.full && 120 || 30 }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # The upgrade tests build earlier releases.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "22"
      # The test command installs system packages only as root, and the runner is not root.
      - if: inputs.full
        run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver fonts-wqy-microhei
      - run: python3 scripts/test.py ${{ inputs.full && '--full' || '' }}
