# What `make run` runs the module on.
SETTINGS ?= examples/basic/settings.yaml
REQUEST ?= examples/basic/request.json
CLUSTER ?= examples/basic/manifests.yaml

# Where `make push` publishes it. The default registry is a name that can never resolve.
REGISTRY ?= registry.invalid
REPOSITORY ?= label-consistency
KWCTL_PUSH_FLAGS ?=
# The same for `make push-image`.
IMAGE_REPOSITORY ?= $(REPOSITORY)-cli
SKOPEO_FLAGS ?=

FUZZ_SECONDS ?= 600

# Which operators `make test-operators` tries, such as `grove keda`, and how many at once.
OPERATORS ?=
OPERATOR_JOBS ?= 2

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
PACKAGE = label-consistency-$(VERSION)-$(shell rustc --print host-tuple)
export CARGO_TARGET_DIR := target

WASM_BUILD = scripts/wasm-cargo rustc --locked --lib --crate-type cdylib --profile wasm
WASM_FOLDER = target/wasm/wasm32-unknown-unknown/wasm
# Stack, data and the heap of a usual request, which then need not grow the memory.
INITIAL_MEMORY = 1310720
# The linker would otherwise pad every index and address to five bytes.
LINK_FLAGS = --initial-memory=$(INITIAL_MEMORY) --compress-relocations
# Always the whole workspace: a part of it would enable other features, and rebuild wasmtime.
CARGO_TEST = cargo test --locked --workspace
need = @for program in $(1); do command -v $$program >/dev/null || { echo "make $@ needs $$program on PATH" >&2; exit 1; }; done
need_registry = @test "$(REGISTRY)" != registry.invalid || { echo "say where to: make $@ REGISTRY=host[:port][/path]" >&2; exit 1; }
need_crds = @test -d "$$UPSTREAM_CRDS" || { echo "make $@ needs UPSTREAM_CRDS to name a folder of CRDs" >&2; exit 1; }

.PHONY: run runner test compare test-cluster test-image test-kwctl test-controller test-operators e2e-tests lint fmt bench bench-kyverno bench-cli bench-sync fuzz push image push-image dist clean native baselines always
.DELETE_ON_ERROR:

policy.wasm: always
	@$(WASM_BUILD) --package label-consistency -- $(addprefix -C link-arg=,$(LINK_FLAGS))
	@cmp -s $(WASM_FOLDER)/label_consistency.wasm $@ || install -m 644 $(WASM_FOLDER)/label_consistency.wasm $@

annotated-policy.wasm: policy.wasm target/metadata.yml docs/usage.md
	$(call need,kwctl)
	kwctl annotate --metadata-path target/metadata.yml --usage-path docs/usage.md --output-path $@ policy.wasm

# kwctl names its own makers as the provider of every policy.
artifacthub-pkg.yml: target/metadata.yml questions-ui.yml
	$(call need,kwctl)
	kwctl scaffold artifacthub --metadata-path target/metadata.yml --questions-path questions-ui.yml --output target/$@
	sed '/^provider:/,/^  name:/d' target/$@ >$@

target/metadata.yml: always
	@mkdir -p target
	@sed 's|registry.invalid/label-consistency|$(REGISTRY)/$(REPOSITORY)|' metadata.yml >$@.new
	@cmp -s $@.new $@ || cp $@.new $@

native:
	@cargo build --locked --workspace --bins

# Only what `make run` needs: neither wasmtime nor kube.
runner:
	@cargo build --locked --package label-consistency-run

# Side by side, since each build waits long for one crate.
run:
	@$(MAKE) --no-print-directory --jobs=2 policy.wasm runner
	@target/debug/run --module policy.wasm --settings "$(SETTINGS)" --request "$(REQUEST)" $(CLUSTER)

test: policy.wasm native
	$(CARGO_TEST)

compare:
	@test -f "$(OTHER)" || { echo "say with what: make compare OTHER=old-policy.wasm" >&2; exit 1; }
	OTHER_MODULE="$(abspath $(OTHER))" SEEDS=$${SEEDS:-100000} $(CARGO_TEST) --test local -- --ignored --nocapture equivalence::

test-cluster: native
	scripts/with-kubernetes $(CARGO_TEST) --test cluster -- --ignored --skip image::

test-image:
	$(call need,docker-registry promtool skopeo umoci)
	$(MAKE) image native
	$(CARGO_TEST) --no-run --test cluster
	scripts/with-kubernetes scripts/on-loopback $(CARGO_TEST) --offline --test cluster -- --ignored image::

e2e-tests:
	$(call need,kwctl policy-server docker-registry)
	$(MAKE) annotated-policy.wasm native
	$(CARGO_TEST) --no-run --test kubewarden
	scripts/with-kubernetes scripts/on-loopback $(CARGO_TEST) --offline --test kubewarden -- --ignored

# The part of e2e-tests that needs no cluster.
test-kwctl:
	$(call need,kwctl)
	$(MAKE) annotated-policy.wasm native
	$(CARGO_TEST) --no-run --test kubewarden
	scripts/on-loopback $(CARGO_TEST) --offline --test kubewarden -- --ignored kwctl::

test-controller:
	$(call need,kwctl policy-server kubewarden-controller audit-scanner)
	$(need_crds)
	$(MAKE) annotated-policy.wasm native
	$(CARGO_TEST) --no-run --test controller
	scripts/with-kubernetes scripts/isolated $(CARGO_TEST) --offline --test controller -- --ignored --test-threads=1

# Each test starts three control planes, and names the operator if it is missing.
test-operators:
	$(call need,kwctl policy-server)
	$(need_crds)
	$(MAKE) annotated-policy.wasm native
	scripts/with-kubernetes $(CARGO_TEST) --test operators -- --ignored --nocapture --test-threads=$(OPERATOR_JOBS) $(OPERATORS)

lint:
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	scripts/wasm-cargo clippy --locked -p label-consistency -p 'baseline-*' -- -D warnings
	RUSTFLAGS='--cfg fuzzing' cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target/fuzz -- -D warnings

fmt:
	cargo fmt --all
	cargo fmt --manifest-path fuzz/Cargo.toml

baselines:
	@$(WASM_BUILD) --quiet --package baseline-floor
	@$(WASM_BUILD) --quiet --package baseline-least
	@$(WASM_BUILD) --quiet --package baseline-lists
	@$(WASM_BUILD) --quiet --package baseline-lookup
	@$(WASM_BUILD) --quiet --package baseline-plain

bench: policy.wasm baselines native
	$(if $(shell command -v policy-server),scripts/with-kubernetes scripts/on-loopback) target/debug/bench $(WASM_FOLDER)

bench-kyverno:
	$(call need,kwctl policy-server kyverno)
	$(need_crds)
	$(MAKE) annotated-policy.wasm native
	scripts/with-kubernetes scripts/isolated target/debug/bench-kyverno

bench-cli:
	cargo bench --locked --package label-consistency-cli --bench check

bench-sync: image native
	scripts/with-kubernetes target/debug/bench-sync target/*-musl/image/label-consistency

fuzz:
	$(call need,cargo-fuzz)
	for target in $$(cargo fuzz list); do \
		mkdir -p fuzz/corpus/$$target && \
		cargo fuzz run --sanitizer none --target-dir target/fuzz $$target fuzz/corpus/$$target fuzz/seeds/$$target -- \
			-max_total_time=$(FUZZ_SECONDS) -timeout=5 || exit 1; \
	done

push:
	$(need_registry)
	$(MAKE) annotated-policy.wasm
	kwctl push $(KWCTL_PUSH_FLAGS) annotated-policy.wasm registry://$(REGISTRY)/$(REPOSITORY):v$(VERSION)

image:
	$(call need,umoci)
	scripts/image target/oci $(VERSION)

push-image:
	$(need_registry)
	$(call need,skopeo)
	$(MAKE) image
	skopeo copy $(SKOPEO_FLAGS) --digestfile target/image.digest oci:target/oci:v$(VERSION) docker://$(REGISTRY)/$(IMAGE_REPOSITORY):v$(VERSION)

dist: policy.wasm
	cargo build --locked --release --package label-consistency-cli
	rm -rf dist
	mkdir -p dist/$(PACKAGE)
	cp -R policy.wasm target/release/label-consistency metadata.yml LICENSE README.md docs examples operators dist/$(PACKAGE)
	if command -v kwctl >/dev/null; then $(MAKE) annotated-policy.wasm && cp annotated-policy.wasm dist/$(PACKAGE); \
	else echo "kwctl is not on PATH, so the package has no annotated-policy.wasm" >&2; fi
	cd dist && tar -czf $(PACKAGE).tar.gz $(PACKAGE) && mv $(PACKAGE)/*.wasm $(PACKAGE)/label-consistency . && rm -r $(PACKAGE)
	cd dist && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) *.wasm label-consistency *.tar.gz >SHA256SUMS

clean:
	rm -rf target dist policy.wasm annotated-policy.wasm fuzz/corpus fuzz/artifacts
