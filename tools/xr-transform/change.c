/* Folds the options into one change, in the order in which they are given. */
#include "transform.h"

#include "base/parse_number.h"

#define LARGEST_NUMBER 1e6

const change no_change = {1, {1, 1, 1}, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0}}, {0, 0, 0, 1}};

static bool parse_three(xr_text text, bool by_commas, double values[3])
{
    for (size_t i = 0; i < 3; i++) {
        if (!text.data)
            return false;
        const xr_text number = by_commas ? xr_trim(xr_next_piece(&text, ',')) : xr_next_word(&text);
        if (xr_parse_double(number, &values[i]) != XR_PARSED ||
            !(fabs(values[i]) <= LARGEST_NUMBER))
            return false;
    }
    return !text.data || (!by_commas && xr_trim(text).size == 0);
}

static void scale_by(change *whole, double factor)
{
    whole->scale *= factor;
    for (size_t i = 0; i < 3; i++)
        whole->place.offset[i] *= factor;
}

/* The mirror joins the first step, so the second step becomes its own mirror image. */
static void mirror_along(change *whole, size_t axis)
{
    float *const parts[] = {&whole->turn.x, &whole->turn.y, &whole->turn.z};
    whole->signs[axis] *= -1;
    whole->place.offset[axis] *= -1;
    for (size_t other = 0; other < 3; other++) {
        if (other != axis) {
            whole->place.rows[axis][other] *= -1;
            whole->place.rows[other][axis] *= -1;
            *parts[other] *= -1;
        }
    }
}

static void turn_pair(double *a, double *b, double cosine, double sine)
{
    const double old = *a;
    *a = cosine * old - sine * *b;
    *b = sine * old + cosine * *b;
}

/* Quarter turns are exact, so that they lose no digit of a vertex. */
static void turn_about(change *whole, size_t axis, double degrees)
{
    const double angle = fmod(degrees, 360) * XR_PI / 180;
    const bool is_square = fmod(degrees, 90) == 0;
    const double cosine = is_square ? round(cos(angle)) : cos(angle);
    const double sine = is_square ? round(sin(angle)) : sin(angle);
    const size_t a = (axis + 1) % 3, b = (axis + 2) % 3;
    for (size_t column = 0; column < 3; column++)
        turn_pair(&whole->place.rows[a][column], &whole->place.rows[b][column], cosine, sine);
    turn_pair(&whole->place.offset[a], &whole->place.offset[b], cosine, sine);
    float parts[3] = {0};
    parts[axis] = (float)sin(angle / 2);
    whole->turn =
        xr_multiply((xr_quat){parts[0], parts[1], parts[2], (float)cos(angle / 2)}, whole->turn);
}

void take_step(void *context, const char *name, const char *value)
{
    settings *const chosen = context;
    change *const whole = &chosen->change;
    double values[3] = {0};
    if (strcmp(name, "scale") == 0) {
        scale_by(whole, xr_positive_number(chosen->tool, name, value, 1));
    } else if (strcmp(name, "mirror") == 0) {
        mirror_along(whole, (size_t)(value[0] - 'x'));
    } else if (!parse_three(xr_text_of(value), true, values) &&
               !parse_three(xr_text_of(value), false, values)) {
        xr_usage_error(chosen->tool,
                       "--%s takes three numbers up to %.0f, such as 0,90,0, not `%s`", name,
                       LARGEST_NUMBER, value);
    } else if (strcmp(name, "rotate") == 0) {
        turn_about(whole, 2, values[2]);
        turn_about(whole, 0, values[0]);
        turn_about(whole, 1, values[1]);
    } else {
        for (size_t i = 0; i < 3; i++)
            whole->place.offset[i] += values[i];
    }
    xr_arena *const arena = &chosen->tool->arena;
    chosen->as_typed =
        xr_sprintf(arena, "%s --%s%s", chosen->as_typed, name, as_argument(arena, value));
}

bool turns_about_y(const change *whole, double *angle)
{
    const affine *const map = &whole->place;
    *angle = atan2(map->rows[0][2] + 0, map->rows[2][2]);
    return map->rows[1][0] == 0 && map->rows[1][1] > 0 && map->rows[1][2] == 0;
}

bool turns(const change *whole)
{
    double angle = 0;
    return !turns_about_y(whole, &angle) || angle != 0;
}

bool turns_or_moves(const change *whole)
{
    const double *const offset = whole->place.offset;
    return turns(whole) || offset[0] != 0 || offset[1] != 0 || offset[2] != 0;
}

bool keeps_axes(const change *whole)
{
    size_t used = 0;
    for (size_t i = 0; i < 9; i++)
        used += whole->place.rows[i / 3][i % 3] != 0;
    return used == 3;
}

bool is_mirror_image(const change *whole)
{
    return whole->signs[0] * whole->signs[1] * whole->signs[2] < 0;
}

double turn_sign(const change *whole, size_t axis)
{
    return whole->signs[(axis + 1) % 3] * whole->signs[(axis + 2) % 3];
}

affine mirroring(const change *whole)
{
    return (affine){{{whole->signs[0], 0, 0}, {0, whole->signs[1], 0}, {0, 0, whole->signs[2]}},
                    {0}};
}

affine resizing(const change *whole)
{
    affine map = mirroring(whole);
    for (size_t i = 0; i < 3; i++)
        map.rows[i][i] *= whole->scale;
    return map;
}

affine without_offset(affine map)
{
    memset(map.offset, 0, sizeof map.offset);
    return map;
}
