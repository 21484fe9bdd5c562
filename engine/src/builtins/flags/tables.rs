//! The flags that SWI-Prolog has, by what setting one does.

/// These describe the system, and no program can change them.
pub const FIXED: &[(&str, &str)] = &[
    ("bounded", "false"),
    ("max_integer", "9223372036854775807"),
    ("min_integer", "-9223372036854775808"),
    ("max_tagged_integer", "1152921504606846975"),
    ("min_tagged_integer", "-1152921504606846976"),
    ("max_arity", "unbounded"),
    ("max_procedure_arity", "1024"),
    ("integer_rounding_function", "toward_zero"),
    ("char_conversion", "false"),
    ("prefer_rationals", "false"),
    ("iso", "false"),
    ("dialect", "swi"),
    ("version", "90004"),
    (if cfg!(windows) { "windows" } else { "unix" }, "true"),
    ("tamm_version", env!("CARGO_PKG_VERSION")),
];

/// These are stored for whatever heeds them, and have this value until they are set.
pub const DEFAULTS: &[(&str, &str)] = &[
    ("argv", "[]"),
    ("debug", "false"),
    ("determinism_error", "error"),
    ("verbose", "normal"),
    ("answer_write_options", "[quoted(true), portray(true), max_depth(10), spacing(next_argument)]"),
    ("print_write_options", "[portray(true), quoted(true), numbervars(true)]"),
];

/// tamm always acts as if these had this value, so any other gives a warning.
pub const INEFFECTIVE: &[(&str, &str)] = &[
    ("allow_dot_in_atom", "false"),
    ("allow_variable_name_as_functor", "false"),
    ("autoload", "true"),
    ("character_escapes", "true"),
    ("clpfd_monotonic", "false"),
    ("debug_on_error", "false"),
    ("debug_on_interrupt", "false"),
    ("encoding", "utf8"),
    ("file_name_variables", "false"),
    ("fileerrors", "true"),
    ("float_overflow", "error"),
    ("float_rounding", "to_nearest"),
    ("float_undefined", "error"),
    ("float_underflow", "ignore"),
    ("float_zero_div", "error"),
    ("gc", "true"),
    ("generate_debug_info", "false"),
    ("last_call_optimisation", "true"),
    ("optimise", "true"),
    ("optimise_unify", "true"),
    ("prompt_alternatives_on", "determinism"),
    ("protect_static_code", "false"),
    ("quasi_quotations", "false"),
    ("rational_syntax", "none"),
    ("report_error", "true"),
    ("sandboxed_load", "false"),
    ("threads", "false"),
    ("toplevel_mode", "backtracking"),
    ("toplevel_print_anon", "true"),
    ("toplevel_print_factorized", "false"),
    ("toplevel_residue_vars", "false"),
    ("traditional", "false"),
    ("user_flags", "silent"),
    ("var_prefix", "false"),
    ("verbose_autoload", "false"),
    ("verbose_file_search", "false"),
    ("verbose_load", "silent"),
    ("warn_override_implicit_import", "true"),
    ("write_attributes", "ignore"),
];

/// Any value of these gives a warning.
pub const INEFFECTIVE_WITHOUT_VALUE: &str = "\
    access_level agc_margin answer_format backtrace backtrace_depth backtrace_goal_depth character_escapes_unicode \
    colon_sets_calling_context color_term compile_meta_arguments cpu_count debugger_print_options \
    debugger_show_context debugger_write_options editor emulated_dialect file_name_case_handling float_format \
    float_max float_min gc_thread heartbeat history max_answers_for_subgoal max_answers_for_subgoal_action \
    max_rational_size max_table_answer_size max_table_answer_size_action max_table_subgoal_size \
    max_table_subgoal_size_action message_context message_language multiline_quoted on_error on_warning \
    optimise_debug qcompile shared_table_space signals stack_limit stream_type_check table_incremental \
    table_monotonic table_shared table_space table_subsumptive timezone tmp_dir toplevel_extra_white_line \
    toplevel_goal toplevel_list_wfs_residual_program toplevel_name_variables toplevel_print_options toplevel_prompt \
    toplevel_var_size trace_gc tty_control";
