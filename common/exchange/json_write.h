/* Appends compact JSON to a buffer, and puts in the commas. The buffer must have no `drain`, since
 * its last byte tells whether a comma is due. `key` is the name of an object's member, which is not
 * escaped, or NULL for an element of an array. */
#ifndef XR_EXCHANGE_JSON_WRITE_H
#define XR_EXCHANGE_JSON_WRITE_H

#include "base/text.h"

/* Appends `json` as it is. It may be a whole value, or the start of one such as `{`. */
void xr_put_json(xr_buffer *out, const char *key, const char *json);
void xr_put_json_string(xr_buffer *out, const char *key, xr_text utf8);
void xr_put_json_count(xr_buffer *out, const char *key, size_t value);
/* The values must be finite, since JSON has no NaN or infinity. */
void xr_put_json_float(xr_buffer *out, const char *key, float value);
void xr_put_json_floats(xr_buffer *out, const char *key, const float *values, size_t count);

#endif
