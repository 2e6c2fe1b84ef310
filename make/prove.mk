# The long tests of `comet2 prove`. docs/proofs.md has the results.

BITWUZLA := $(BUILD)/bitwuzla

.PHONY: test-prove test-bitwuzla

test-prove: configure-tests ## Give comet2 prove right cores, rare bugs, mutants and stuck gates
	@$(call setup,formal)
	@cmake --build $(BUILD) --parallel $(JOBS) --target prove_tests
	@for core in basic tests/cores/rare_bugs fast tests/cores/prefetch; do \
	    $(COMET2) prove --core $$core --out $(BUILD)/prove || exit; done
	@tests/sim/prove/rare_bugs.sh $(COMET2)
	@tests/sim/prove/mutants.sh $(COMET2) 120
	@COMET2_CACHE=$(BUILD)/cache $(BUILD)/bin/prove_tests '[campaign]'

test-bitwuzla: configure-tests ## Install Bitwuzla in the build folder, and test comet2's use of it
	@$(call setup,formal pypi)
	@cmake --build $(BUILD) --parallel $(JOBS) --target prove_tests
	@python3 -m venv $(BITWUZLA)
	@$(BITWUZLA)/bin/pip install --quiet --disable-pip-version-check bitwuzla==0.10.0
	@PATH="$(abspath $(BITWUZLA))/bin:$$PATH" $(BUILD)/bin/prove_tests '[bitwuzla]'
