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
      - uses: sigstore/cosign-installer@v4.1.2
      - name: Check the tag and the registry
        run: |
          grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml || { echo "the tag is not the version in Cargo.toml"; exit 1; }
          test -n "$REGISTRY" || { echo "set the repository variable REGISTRY"; exit 1; }
      - name: Log in
        env:
          USERNAME: ${{ secrets.REGISTRY_USERNAME }}
          PASSWORD: ${{ secrets.REGISTRY_PASSWORD }}
        run: docker login "${REGISTRY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
      - run: make dist artifacthub-pkg.yml
      - name: Publish and sign
        # A tag can be moved, so the signature is on the digest.
        run: |
          make push
          cosign sign --yes "$(kwctl digest "registry://$REGISTRY/$REPOSITORY:$GITHUB_REF_NAME" | sed 's|^registry://||')"
          cosign sign-blob --yes --bundle dist/SHA256SUMS.sigstore.json dist/SHA256SUMS
      - name: Release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --generate-notes dist/* artifacthub-pkg.yml
