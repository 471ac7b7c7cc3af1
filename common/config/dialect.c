#include "config/dialect.h"

enum { SHORT_NAME = 64, WHOLE_PATH = 520 };

const xr_dialect xr_soc_dialect = {.quotes = XR_QUOTES_ARE_TEXT, .include_buffer = SHORT_NAME};
const xr_dialect xr_cop_dialect = {.quotes = XR_QUOTES_RUN_ON, .include_buffer = WHOLE_PATH};
const xr_dialect xr_openxray_dialect = {.quotes = XR_QUOTES_STOP_AT_HEADER,
                                        .include_buffer = WHOLE_PATH};
const xr_dialect xr_dltx_dialect = {.quotes = XR_QUOTES_RUN_ON,
                                    .include_buffer = WHOLE_PATH,
                                    .has_wildcards = true,
                                    .has_overrides = true,
                                    .has_late_parents = true};
const xr_dialect xr_editor_dialect = {.quotes = XR_QUOTES_HIDE_ALL};
const xr_dialect xr_any_early_dialect = {.quotes = XR_QUOTES_ARE_TEXT,
                                         .include_buffer = WHOLE_PATH,
                                         .has_wildcards = true,
                                         .skips_byte_order_mark = true};
const xr_dialect xr_any_late_dialect = {.quotes = XR_QUOTES_STOP_AT_HEADER,
                                        .include_buffer = WHOLE_PATH,
                                        .has_wildcards = true,
                                        .has_overrides = true,
                                        .skips_byte_order_mark = true};
