// Usage: interop.js LIST [POSES]. Each line of LIST is a GLB, its label and its facts.
// Validates each, then reads it as any glTF program would and compares what it finds.
'use strict';
const fs = require('fs');
const validator = require('gltf-validator');

const rows = path => fs.readFileSync(path, 'utf8').split('\n').filter(Boolean).map(l => l.split('\t'));
const cross = (a, b) => [0, 1, 2].map(i => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const minus = (a, b) => a.map((value, i) => value - b[i]);
const isNear = (got, wanted, tolerance) => Math.abs(got - wanted) <= tolerance * Math.hypot(1, wanted);

function open(bytes) {
    const end = 20 + bytes.readUInt32LE(12);
    const gltf = JSON.parse(bytes.toString('utf8', 20, end));
    gltf.read = (number, index) => {
        const accessor = gltf.accessors[number], view = gltf.bufferViews[accessor.bufferView];
        const [read, size] = {5123: ['readUInt16LE', 2], 5125: ['readUInt32LE', 4], 5126: ['readFloatLE', 4]}[accessor.componentType];
        const length = {SCALAR: 1, VEC3: 3, VEC4: 4}[accessor.type];
        const start = end + 8 + view.byteOffset + (accessor.byteOffset || 0) + index * (view.byteStride || size * length);
        return Array.from({length}, (_, i) => bytes[read](start + i * size));
    };
    return gltf;
}

function place(node, point) {
    const q = node.rotation || [0, 0, 0, 1], scaled = point.map((value, i) => value * (node.scale ? node.scale[i] : 1));
    const twice = cross(q, scaled).map(value => 2 * value), turn = cross(q, twice);
    return scaled.map((value, i) => value + q[3] * twice[i] + turn[i] + (node.translation ? node.translation[i] : 0));
}

// Triangles, area, volume and box, in X-Ray's axes.
function measure(gltf) {
    const facts = [0, 0, 0, Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
    for (const node of gltf.nodes.filter(node => 'mesh' in node))
        for (const {indices, attributes} of gltf.meshes[node.mesh].primitives.filter(p => 'indices' in p))
            for (let first = 0; first < gltf.accessors[indices].count; first += 3) {
                const [a, b, c] = [0, 1, 2].map(i => place(node, gltf.read(attributes.POSITION, gltf.read(indices, first + i)[0])));
                const normal = cross(minus(b, a), minus(c, a));
                facts[0]++;
                facts[1] += Math.hypot(...normal) / 2;
                facts[2] += dot(a, normal) / 6;
                for (const [x, y, z] of [a, b, c])
                    [x, y, -z].forEach((value, i) => {
                        facts[3 + i] = Math.min(facts[3 + i], value);
                        facts[6 + i] = Math.max(facts[6 + i], value);
                    });
            }
    return facts;
}

function hasPose(gltf, [file, motion, bone, frame, ...numbers]) {
    const isSingle = /\.(anm|skl)$/i.test(file), wanted = numbers.map(Number);
    return (gltf.animations || []).filter(a => isSingle || a.name === motion).some(animation => {
        const first = animation.extras.xr.split('\n').map(line => line.split('\t')).find(record => record[1] === 'frame_start');
        const [t, q] = ['translation', 'rotation'].map(path => {
            const channel = animation.channels.find(({target}) =>
                target.path === path && (gltf.cameras || gltf.nodes[target.node].name.toLowerCase() === bone.toLowerCase()));
            const output = channel && animation.samplers[channel.sampler].output;
            return channel && gltf.read(output, Math.min(frame - (first ? first[2] : 0), gltf.accessors[output].count - 1));
        });
        if (!t)
            return false;
        const rotation = [-q[0], -q[1], q[2], q[3]], sign = Math.sign(dot(rotation, wanted.slice(3)));
        return [t[0], t[1], -t[2], ...rotation.map(value => value * sign)].every((value, i) => isNear(value, wanted[i], 3e-5));
    });
}

async function main(list, posesPath) {
    const poses = new Set(posesPath ? rows(posesPath).slice(1) : []);
    const counts = {files: 0, warnings: 0, measured: 0, poses: 0};
    const complain = (label, what) => {
        console.error(`${label}: ${what}`);
        process.exitCode = 1;
    };
    for (const [path, label, facts] of rows(list)) {
        const bytes = fs.readFileSync(path), gltf = open(bytes);
        const {issues} = await validator.validateBytes(new Uint8Array(bytes), {maxIssues: 0, writeTimestamp: false});
        for (const issue of issues.messages.filter(issue => issue.severity === 0).slice(0, 3))
            complain(label, `${issue.pointer}: ${issue.message}`);
        counts.files++;
        counts.warnings += issues.numWarnings;
        const wanted = facts.split(' '), got = wanted[0] > 0 ? measure(gltf) : [];
        counts.measured += got.length > 0;
        if (got.some((value, i) => wanted[i] !== '-' && !isNear(value, Number(wanted[i]), i ? 1e-5 : 0)))
            complain(label, `it measures ${got.join(' ')}, not ${facts}`);
        for (const pose of [...poses].filter(pose => pose[0] === label && hasPose(gltf, pose))) {
            poses.delete(pose);
            counts.poses++;
        }
    }
    for (const pose of poses)
        complain(pose[0], `it lacks the pose ${pose.slice(1).join(' ')}`);
    console.log(`${counts.files} GLB files validated, with ${counts.warnings} warnings; ` +
                `${counts.measured} measured, and ${counts.poses} poses found`);
}

main(...process.argv.slice(2));
