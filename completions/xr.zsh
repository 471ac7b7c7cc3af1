#compdef xr-bone xr-chunks xr-db xr-dds2png xr-deps xr-diff xr-dump xr-fit xr-gltf2anm xr-gltf2dds xr-gltf2level xr-gltf2object xr-gltf2part xr-grass2png xr-info xr-join xr-level2gltf xr-level2obj xr-lint xr-ltx xr-merge xr-merge-dds xr-mv xr-obj2object xr-object2dm xr-object2ogf xr-ogf2gltf xr-ogf2obj xr-ogf2object xr-omf2skls xr-pack xr-png2bump xr-png2dds xr-png2grass xr-render xr-scene-run xr-scene2obj xr-set xr-skl2txt xr-skls2omf xr-split xr-split-dds xr-sub xr-transform xr-txt2skl
# Written by `make completions`.
case $service in
xr-bone)
    _arguments -s -S \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*--rename='[rename a bone]:rename: ' \
        \*--delete='[delete bones, their descendants and their triangles]:delete: ' \
        \*--keep-mesh'[give those triangles to the parent]' \
        \*--add='[add a bone, in the place of its parent]:add: ' \
        \*--parent='[the parent of the added bone]:parent: ' \
        \*--like='[take its order of bones; motions also take its set of bones]:like:_files' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(ogf object omf skls skl bones)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-chunks)
    _arguments -s -S \
        \*{-H,--with-filename}'[start each row with FILE\:]' \
        \*--header'[name the columns in a first row]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-db)
    _arguments -s -S \
        \*{-t,--list}'[print a tab-separated row for each file]' \
        \*{-x,--extract}'[write the files]' \
        \*{-c,--create}'[pack folders and files]' \
        \*--info'[print the variant, totals and header]' \
        \*{-C+,--directory=}'[extract under DIR, or pack from it]:directory:_files -/' \
        \*{-O,--to-stdout}'[extract to standard output]' \
        \*--ignore-crc'[extract files whose CRC is wrong]' \
        \*--keep-existing'[extract no file over one that is there]' \
        \*--exclude='[leave out these files and folders]:exclude: ' \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*--variant='[the exact kind to create]:variant:(cop soc soc-ru soc-ww 2945 2215 1114)' \
        \*--compress'[compress the files that gain by it]' \
        \*--lower-case'[store names in lower case]' \
        \*--set='[put this in the archive'\''s header]:set: ' \
        \*--split='[write numbered volumes of at most this size]:split: ' \
        \*--header'[name the columns in a first row]' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-dds2png)
    _arguments -s -S \
        \*--mip='[this mip (default\: 0, the largest)]:mip: ' \
        \*--face='[this cubemap face, array layer or volume slice]:face: ' \
        \*--alpha'[the attached alpha, or else the alpha channel, as grey]' \
        \*--normal'[a bump pair or BC5 as an ordinary normal map]' \
        \*--directx'[with --normal, make green point down]' \
        \*--gloss'[the gloss of a bump pair, as grey]' \
        \*--height'[the height of a bump pair, as grey]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-deps)
    _arguments -s -S \
        \*--missing'[list only the references whose file is not found]' \
        \*--unused'[list the models, textures, sounds and animations that nothing names]' \
        \*--closure'[list the files and all that they need]' \
        \*--why='[list what uses FILE]:why:_files' \
        \*--null'[end each listed file with a NUL]' \
        \*--header'[name the columns in a first row]' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-L+,--library=}'[look for library objects in DIR]:library:_files -/' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-diff)
    _arguments -s -S \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-dump)
    _arguments -s -S \
        \*{-H,--with-filename}'[start each record with FILE\:]' \
        \*{-s,--short}'[print one line for each table, not its rows]' \
        \*{-k+,--keys=}'[only records with these keys]:keys: ' \
        \*{-p+,--path=}'[only records at or under these paths]:path: ' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-fit)
    _arguments -s -S \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*--shapes'[give a collision shape and a mass to bones that have no shape]' \
        \*{-b+,--bone=}'[only these bones]:bone: ' \
        \*--mass='[the mass of all new shapes together]:mass: ' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(ogf object)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-gltf2anm)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--node='[follow this node (default\: the camera or node that moves)]:node: ' \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*--fps='[sample N frames a second (default\: as exported, or 30)]:fps: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-gltf2dds)
    _arguments -s -S \
        \*{-C+,--directory=}'[write under DIR, which stands for gamedata/textures]:directory:_files -/' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*--like='[name textures as xr-gltf2object does with this original]:like:_files' \
        \*--pictures='[look for pictures in DIR too]:pictures:_files -/' \
        \*--directx'[green points down in the normal maps]' \
        \*--resize'[stretch sides to powers of two without saying so]' \
        \*--any-size'[keep sides that are no power of two]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-gltf2level)
    _arguments -s -S \
        \*{-C+,--directory=}'[the level'\''s folder]:directory:_files -/' \
        \*--relight'[bake the light of all meshes, also of those that have one]' \
        \*--max-edge='[subdivide longer edges before baking (default\: 2 to 12.8, by the size)]:max-edge: ' \
        \*--double-sided'[keep two sides on Blender'\''s opaque materials too]' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-gltf2object)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*--no-motions'[leave the animations out]' \
        \*--like='[restore from this .ogf or .object what a 3D program has lost]:like:_files' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*--motions='[take the motions of FILE in place of the model'\''s]:motions:_files' \
        \*--partitions='[take the partitions (bone parts) from this .omf or model]:partitions:_files' \
        \*--double-sided'[keep two sides on Blender'\''s opaque materials too]' \
        \*--drop-unused-bones'[leave out bones that have no weight]' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-gltf2part)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--to='[what to write (default\: by -o, as exported, or part)]:to:(part group selection)' \
        \*--game='[the target game (default\: as exported, or cop)]:game:(soc cs cop openxray anomaly)' \
        \*--scene='[give a part the GUID of this .level or .part]:scene:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-grass2png)
    _arguments -s -S \
        \*{-C+,--directory=}'[write the models and pictures in DIR]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-info)
    _arguments -s -S \
        \*--motions'[print a row for each motion, also in referenced files]' \
        \*--textures'[print a row for each texture\: format, size, mips and alpha]' \
        \*--sounds'[print a row for each sound\: length, distances and volume]' \
        \*--items'[print a row for each item of a library such as particles.xr]' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*--header'[name the columns in a first row]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-join)
    _arguments -s -S \
        \*{-i,--in-place}'[replace the first input]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--at='[fix the meshes of the later models to this bone]:at: ' \
        \*--keep-params'[a replaced motion keeps its flags, speed and marks]' \
        \*--game='[write motions or particles for this game (default\: as the first file)]:game:(soc cs cop openxray anomaly)' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-level2gltf)
    _arguments -s -S \
        \*--editable'[add all that xr-gltf2level needs to build the level again]' \
        \*--no-textures'[leave the textures out]' \
        \*--collision'[add the level.cform beside a level]' \
        \*--portals'[add the portals]' \
        \*--grass'[add the slots of the level.details beside a level]' \
        \*--geom='[the level'\''s level.geom (default\: beside it)]:geom:_files' \
        \*{-L+,--library=}'[look for library objects in DIR]:library:_files -/' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details cform level selection part group err hom som)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-level2obj)
    _arguments -s -S \
        \*--textures'[write the textures as PNG, for the .mtl]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*--collision'[add the level.cform beside a level]' \
        \*--portals'[add the portals]' \
        \*--grass'[add the slots of the level.details beside a level]' \
        \*--geom='[the level'\''s level.geom (default\: beside it)]:geom:_files' \
        \*{-L+,--library=}'[look for library objects in DIR]:library:_files -/' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details cform level selection part group err hom som)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-lint)
    _arguments -s -S \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*--disable='[switch these rules off]:disable: ' \
        \*--errors'[print no warnings]' \
        \*--all'[print every finding instead of counting repeats]' \
        \*--baseline='[hide the findings that an earlier run wrote to FILE]:baseline:_files' \
        \*--rules'[list the rules]' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-L+,--library=}'[look for library objects in DIR]:library:_files -/' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-ltx)
    _arguments -s -S \
        \*--section='[only these sections]:section: ' \
        \*{-k+,--keys=}'[only these keys]:keys: ' \
        \*--origin'[add the file and line that set each value]' \
        \*--game='[read as this engine does (default\: accept all)]:game:(soc cs cop openxray anomaly)' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(ltx)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-merge)
    _arguments -s -S \
        \*--ours'[settle each conflict as OURS has it]' \
        \*--theirs'[settle each conflict as THEIRS has it]' \
        \*--overlay'[a file that a mod lacks is unchanged, not deleted]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-merge-dds)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*--delete'[remove the pieces once their merge is on disk]' \
        \*--force'[replace an existing file that is different]' \
        \*--salvage'[keep the good mips of a damaged set]' \
        \*--alpha'[write only the attached alpha, as x_alpha.dds]' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-mv)
    _arguments -s -S \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-obj2object)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-object2dm)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(object)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--min-scale='[the least random size (default\: 0.5)]:min-scale: ' \
        \*--max-scale='[the greatest random size (default\: 2)]:max-scale: ' \
        \*--no-waving'[keep it still in the wind]' \
        \*--game='[no effect\: all games have the same format]:game:(soc cs cop openxray anomaly)' \
        \*--smoothing='[no effect\: a .dm has no normals]:smoothing:(soc cs cop openxray anomaly)' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-object2ogf)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(object)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*--smoothing='[read smoothing as this game'\''s SDK does (default\: detect it)]:smoothing:(soc cs cop openxray anomaly)' \
        \*--hq'[make all translation keys 16-bit (not for soc)]' \
        \*--rigid'[give a model without bones one, with a box shape for physics]' \
        \*--mass='[the mass of that bone (default\: 10)]:mass: ' \
        \*--sort-bones'[put the bones in the SDK'\''s order]' \
        \*--no-progressive'[make no levels of detail, even for a progressive object]' \
        \*--keep-order'[keep the triangles in the source'\''s order; implies --no-progressive]' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-ogf2gltf)
    _arguments -s -S \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*--motions='[take the motions of FILE in place of the model'\''s]:motions:_files' \
        \*--no-motions'[leave the motions out]' \
        \*--no-textures'[leave the textures out]' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details ogf object anm dm)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-ogf2obj)
    _arguments -s -S \
        \*--textures'[write the textures as PNG, for the .mtl]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details ogf object dm)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-ogf2object)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(ogf dm)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*--partitions='[take the partitions (bone parts) from this .omf or model]:partitions:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-omf2skls)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(omf ogf)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-pack)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*--clean'[drop stored values, tails and false compression bits]' \
        \*--force'[write a file even if it fails the checks]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-png2bump)
    _arguments -s -S \
        \*--height='[a grey height map; alone, it gives the normals too]:height:_files' \
        \*--gloss='[a grey picture of the gloss, or a number from 0 to 1]:gloss:_files' \
        \*--roughness='[the roughness as in glTF\: a picture, or such a number]:roughness:_files' \
        \*--directx'[the normal map'\''s green points down]' \
        \*--virtual-height='[how deep the height map is (default\: 0.05)]:virtual-height: ' \
        \*--resize'[stretch each side to the nearest power of two]' \
        \*--pad'[extend the right and bottom to a power of two]' \
        \*--any-size'[keep sides that are no power of two]' \
        \*--thm'[name the bump map in the base texture'\''s .thm]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-png2dds)
    _arguments -s -S \
        \*--to='[the format (default\: dxt1 if opaque, else dxt5)]:to:(dxt1 dxt3 dxt5 bc4 bc5 bc7 rgba)' \
        \*--like='[take the format, mipmaps and layout of this texture]:like:_files' \
        \*--no-mips'[make no mipmaps, as for the user interface]' \
        \*--cutout'[keep foliage and fences from thinning with distance]' \
        \*--cube'[make a cube map of a strip, cross, panorama or six files]' \
        \*--sky'[make the game'\''s sky of those, and its #small copy]' \
        \*--thm'[write the texture'\''s settings beside it, as a .thm]' \
        \*--resize'[stretch each side to the nearest power of two]' \
        \*--pad'[extend the right and bottom to a power of two]' \
        \*--any-size'[keep sides that are no power of two]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-png2grass)
    _arguments -s -S \
        \*--level='[fit the grass to this level'\''s ground, and bake its light]:level:_files -/' \
        \*--highest'[grow on the highest surface, even if it is a roof]' \
        \*--like='[use this .details in place of original.details]:like:_files' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-render)
    _arguments -s -S \
        \*--size='[in pixels (default\: 512x512, or the terminal'\''s)]:size: ' \
        \*--view='[look from AZ degrees right of the front and EL above]:view: ' \
        \*--background='[the colour behind it, or none]:background: ' \
        \*--text'[draw as for a terminal, wherever the output goes]' \
        \*{-m+,--motion=}'[pose it by the first such motion]:motion: ' \
        \*--frame='[the frame of the motion (default\: its first)]:frame: ' \
        \*--motions='[take the motions of FILE in place of the model'\''s]:motions:_files' \
        \*--pose='[apply a frame to an object of an AbTim scene]:pose: ' \
        \*--show-bones'[draw the bones over it]' \
        \*--no-textures'[draw plain surfaces]' \
        \*--light'[show a level'\''s baked light]' \
        \*--collision'[add the level.cform beside a level]' \
        \*--portals'[add the portals]' \
        \*--grass'[add the slots of the level.details beside a level]' \
        \*--geom='[the level'\''s level.geom (default\: beside it)]:geom:_files' \
        \*{-L+,--library=}'[look for library objects in DIR]:library:_files -/' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(details cform level ogf selection object anm part group err hom som dm scene)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-scene-run)
    _arguments -s -S \
        \*{-e+,--eval=}'[run this script]:eval: ' \
        \*--file='[run the script in this file]:file:_files' \
        \*--script='[run this stored script]:script: ' \
        \*--empty'[start from an empty scene]' \
        \*{-o+,--output=}'[write the resulting scene to FILE]:output:_files' \
        \*{-C+,--directory=}'[let scripts save and load files only under DIR]:directory:_files -/' \
        \*--force'[let Sav_ replace existing files]' \
        \*--max-steps='[stop after N steps (default\: 10000000)]:max-steps: ' \
        \*--max-memory='[stop past so many MiB (default\: 512)]:max-memory: ' \
        \*--limit='[change one of the editor'\''s limits]:limit: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-scene2obj)
    _arguments -s -S \
        \*--pose='[apply a frame to an object of an AbTim scene]:pose: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(scene)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-set)
    _arguments -s -S \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*{-p+,--path=}'[only records at or under these paths]:path: ' \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*--add'[add to a list, or to flags]' \
        \*--delete'[remove from a list or flags; KEY alone deletes all]' \
        \*--game='[the form of new motion references (default\: the model'\''s)]:game:(soc cs cop openxray anomaly)' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-skl2txt)
    _arguments -s -S \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*{-b+,--bone=}'[only these bones]:bone: ' \
        \*--fps='[sample N times a second (default\: the motion'\''s rate)]:fps: ' \
        \*--euler'[heading, pitch and bank in place of a quaternion]' \
        \*--header'[name the columns in a first row]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(skl skls anm omf ogf object)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-skls2omf)
    _arguments -s -S \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(skls skl object)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*{-G+,--gamedata=}'[look for assets in this folder or archive; the first wins]:gamedata:_files' \
        \*--skeleton='[take the bones and partitions from this model or .omf]:skeleton:_files' \
        \*--partitions='[take the partitions (bone parts) from this .omf or model]:partitions:_files' \
        \*--game='[the target game (default\: cop)]:game:(soc cs cop openxray anomaly)' \
        \*--hq'[make all translation keys 16-bit (not for soc)]' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-split)
    _arguments -s -S \
        \*{-C+,--directory=}'[write the parts in DIR (default\: here)]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*{-m+,--motion=}'[only these motions]:motion: ' \
        \*--name='[only the items of a library that match]:name: ' \
        \*--meshes'[one model for each mesh]' \
        \*--chunks'[one file for each top-level chunk]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-split-dds)
    _arguments -s -S \
        \*{-o+,--output=}'[name the pieces after FILE, an x.dds]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*--new'[the new layout, whose head is x.dds and not x.dds.0]' \
        \*--trim'[drop mips under 4 pixels and an empty trailer]' \
        \*--force'[replace existing files that are different]' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-sub)
    _arguments -s -S \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*{-p+,--path=}'[only records at or under these paths]:path: ' \
        \*--prefix'[replace OLD at the start of a value]' \
        \*--part'[replace OLD wherever it is in a value]' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(dds details cform level geom ogg shaders particles lanims senvironment ppe gamemtl ogf selection skls object anm skl thm part group bones err hom som omf all_spawn level_spawn ai gct graph game lights wallmarks snd_static snd_env ps_static env_mod fog_vol dm shaders_xrlc seq scene ltx chunks raw)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-transform)
    _arguments -s -S \
        \*{-i,--in-place}'[replace the files that change]' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-C+,--directory=}'[write under DIR, mirroring the inputs]:directory:_files -/' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--overwrite'[keep no .bak copy of a file that is in the way]' \
        \*--scale='[make it S times as large]:scale: ' \
        \*--rotate='[turn it by these degrees\: about z, then x, then y]:rotate: ' \
        \*--move='[move it by these metres]:move: ' \
        \*--mirror='[reverse this axis]:mirror:(x y z)' \
        \*{-p+,--path=}'[only the meshes at these paths]:path: ' \
        \*--skeleton='[the model that tells which bone of a motion is the root]:skeleton:_files' \
        \*{-f+,--format=}'[read the input as FORMAT]:format:(ogf object omf skl anm bones skls dm)' \
        \*{-j+,--jobs=}'[use N threads (default\: one per core)]:jobs: ' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
xr-txt2skl)
    _arguments -s -S \
        \*--to='[the format (default\: from -o, or else from the rows)]:to:(skls skl anm)' \
        \*--like='[take flags, speed, marks and frame rate from this file'\''s motions]:like:_files' \
        \*--fps='[frames a second (default\: 30)]:fps: ' \
        \*{-o+,--output=}'[write to FILE]:output:_files' \
        \*{-n,--dry-run}'[only say what would be written]' \
        \*--help'[show this help]' \
        \*--version'[show the version]' \
        '*:file:_files'
    ;;
esac
