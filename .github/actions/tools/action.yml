name: Tools
description: Installs Rust, Node.js and Python. xtask installs the rest.

runs:
  using: composite
  steps:
    # A fixed version, so that a new lint can't stop a release.
    - run: |
        rustup toolchain install 1.96.0 --profile minimal --component clippy,rustfmt
        rustup default 1.96.0
      shell: bash
    - uses: actions/setup-node@v5
      with:
        node-version: 22
        package-manager-cache: false
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
