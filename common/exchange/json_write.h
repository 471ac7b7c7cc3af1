/* Compact JSON, appended to a buffer that is kept whole. Commas are put in where they are due.
 * `key` is a plain word, or NULL inside an array. */
#ifndef XR_EXCHANGE_JSON_WRITE_H
#define XR_EXCHANGE_JSON_WRITE_H

#include "base/text.h"

/* `json` is a whole value, or the start of one such as `{`. */
void xr_put_json(xr_buffer *out, const char *key, const char *json);
void xr_put_json_string(xr_buffer *out, const char *key, xr_text utf8);
void xr_put_json_count(xr_buffer *out, const char *key, size_t value);
/* These must be finite. */
void xr_put_json_float(xr_buffer *out, const char *key, float value);
void xr_put_json_floats(xr_buffer *out, const char *key, const float *values, size_t count);

#endif
