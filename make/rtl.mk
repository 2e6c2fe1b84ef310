# Lint, proofs and mutants for the two cores. docs/formal.md and docs/mutants.md are the manuals.

.PHONY: formal mutants lint-rtl

formal: ## Prove the cores right with Yosys and ABC; CORE=basic, osaka, kit or fast picks one
	@$(call setup,formal)
	@tests/formal/prove.sh $(BUILD)/formal $(call quote,CORE)

mutants: all ## Score `comet2 check` on 1,000 mutants of CORE, or on MUTANTS of them
	@$(call setup,formal)
	@tests/mutants/mutants.sh $(BUILD) $(call quote,CORE) $(JOBS) $(MUTANTS)

lint: lint-rtl

# $(call lint_rtl,FOLDERS): a module in FOLDERS stands in for the cores' own of that name.
lint_rtl = verilator --lint-only -Wall --default-language 1364-2005 \
           $(addprefix -y ,$1 rtl/common rtl/basic rtl/fast)

lint-rtl:
	@$(call setup,sim)
	@tests/rtl/check_macros.sh rtl fpga sim/view/probes tools/course/starter
	@DRY_RUN=1 tests/formal/prove.sh $(BUILD)/formal
	@for muldiv in 0 1; do for gr8 in 0 1; do \
	    for file in rtl/basic/comet2_basic.v sim/view/probes/comet2_basic_probe.v; do \
	        $(call lint_rtl) -GMULDIV=$$muldiv -GGR8_IS_SP=$$gr8 $$file || exit; done; done; done
	@for sizes in '10 4 6' '4 2 1' '15 1 8' '15 4 6' '15 6 1'; do set -- $$sizes; \
	    $(call lint_rtl) -GCACHE_BITS=$$1 -GLINE_BITS=$$2 -GRETURN_BITS=$$3 rtl/fast/comet2_fast.v \
	        || exit; done
	@$(call lint_rtl) sim/view/probes/comet2_fast_probe.v
	@for bug in 0 1; do $(call lint_rtl) -DBUG=$$bug tests/cores/rare_bugs/rare_bugs.v || exit; done
	@for file in tests/rtl/*.v; do $(call lint_rtl) --timing $$file || exit; done
	@for options in -GMULDIV=0 -GMULDIV=1 -GGR8_IS_SP=1 -DFAST; do \
	    $(call lint_rtl,tests/formal sim/prove/rtl) -DINDUCTION $$options \
	        tests/formal/comet2_formal.v || exit; done
	@$(call lint_rtl,tests/formal) tests/formal/comet2_kit_operators.v
	@for options in -DUNMUTATED=comet2_basic '-DUNMUTATED=comet2_fast -DFAST -DTWO_STARTS'; do \
	    $(call lint_rtl,tests/mutants tests/formal sim/prove/rtl) -DSTEPS=1 $$options \
	        tests/mutants/comet2_equivalence.v || exit; done
	@$(call lint_rtl) -DSTEPS=2 tests/mutants/comet2_rewind.v
	@$(call lint_rtl) -DUNMUTATED=comet2_basic tests/mutants/comet2_mutant.v
