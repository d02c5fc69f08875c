name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: |
            . -> target
            . -> target/wasm
            fuzz -> ../target/fuzz
          # Kubernetes and the linters.
          cache-directories: ~/.cache/label-consistency
      # Some tests make namespaces, which Ubuntu keeps from ordinary users.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run
        # A login shell has micromamba on its PATH.
        shell: bash -el {0}

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write # the release
      id-token: write # keyless signing
    env:
      REGISTRY: ${{ vars.REGISTRY }}
      REPOSITORY: ${{ vars.REPOSITORY || 'label-consistency' }}
    steps:
      - uses: actions/checkout@v6
      - uses: kubewarden/github-actions/kwctl-installer@v7.0.1
        with:
          # Its default was released before Kubewarden's repository was renamed, and the installer
          # checks the signature against the new name.
          kwctl-version: v1.36.0
      - uses: sigstore/cosign-installer@v4.1.2
      - name: Check the tag and the registry
        run: |
          grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml || { echo "the tag is not the version in Cargo.toml"; exit 1; }
          test -n "$REGISTRY" || { echo "set the repository variable REGISTRY"; exit 1; }
      - name: Test the module under kwctl
        # The tests make a network namespace, which Ubuntu keeps from ordinary users.
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          make test-kwctl
      - name: Log in
        env:
          USERNAME: ${{ secrets.REGISTRY_USERNAME }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: docker login "${REGISTRY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
      - run: make dist artifacthub-pkg.yml
      - name: Publish and sign
        # A tag can be moved, so the signature is on the digest. Kubewarden 1.36 verifies only the old
        # format, and cosign 3 writes only the new one unless it is told.
        run: |
          make push
          module=$(kwctl digest "registry://$REGISTRY/$REPOSITORY:$GITHUB_REF_NAME" | sed 's|^registry://||')
          cosign sign --yes --new-bundle-format=false --use-signing-config=false "$module"
          cosign sign --yes --new-bundle-format=true "$module"
          cosign sign-blob --yes --bundle dist/SHA256SUMS.sigstore.json dist/SHA256SUMS
      - name: Publish and sign the image
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends musl-tools skopeo umoci
          make push-image
          cosign sign --yes "$REGISTRY/$REPOSITORY-cli@$(cat target/image.digest)"
      - name: Release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/* artifacthub-pkg.yml
