# shellcheck shell=sh
# Baking the light of generated towns of a million triangles, and of a tenth of that.
unset XR_GAMEDATA

town 692 rays >rates
read -r ours plain agreed <rates
report "rays, against a tree split at the median" "$(awk '{ print $1 / $2 }' rates)" x '>=' 2 \
    "$ours against $plain million a second"
report "rays a second on one core" "$ours" ' M' '>=' 2
report "rays on which the two trees agree" "$agreed" ' %' '>=' 99.99

town 692 glb >large.glb
town 219 glb >small.glb
RUNS=1 within "xr-gltf2level, ten times the triangles" 15 "xr-gltf2level -C large large.glb" \
    "xr-gltf2level -C small small.glb"
