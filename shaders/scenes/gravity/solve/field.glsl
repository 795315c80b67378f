// What the two halves of the tree solver share. For each group of bodies, far.comp sums the nodes whose pull is
// smooth across the group into one polynomial, and lists the others. near.comp does the rest body by body.
#include "scenes/gravity/solve/nodes.glsl"
#include "scenes/gravity/solve/plummer.glsl"

// The derivatives of minus the potential, at `centre`.
struct Field {
    vec4 pull;
    vec3 centre;
    float allowance;  // the error in acceleration that one node may bring
    vec3 xx_yy_zz;
    uint listed;
    vec3 xy_yz_zx;
    uint unvisited;  // the node at which the list ran out of room; all from there on is left to near.comp
    vec3 xxx_yyy_zzz;
    float xyz;
    vec3 xxy_yyz_zzx;
    float widest;  // how far a node's outermost body may be, as a share of the node's distance
    vec3 xyy_yzz_zxx;
};

restrict buffer Fields { Field fields[]; };
restrict buffer Lists { uint lists[]; };
uniform uint first_thread;

uint name_of(uint first, uint level) { return first | level << 28; }

// Whether a node's series is good enough within `radius` of a point. Of the terms left out the third-order ones
// mostly cancel between nodes, so the error is judged by the fourth.
// Softening counts as distance, so where bodies crowd closer than it no pair needs summing alone.
bool is_smooth(Node node, float radius, float softened_squared, float allowance, float widest) {
    float near = inversesqrt(softened_squared + 1e-30), ratio = (node.size + 0.5 * radius) * near;
    float error = 3.0 * node.mass * near * near * (ratio * ratio) * (ratio * ratio);
    return (node.bound + radius) * near < widest && error <= allowance;
}

// As pull_of a mass, with the node's quadrupole.
vec4 pull_of(vec3 offset, Node node, float near) {
    float squared = near * near, depth = node.mass * near, strength = depth * squared;
    vec3 skew = moments_times(node, offset);
    float along = dot(offset, skew) * squared, oblong = 1.5 * along - 0.5 * trace_of(node);
    float radial = 1.0 + squared * 3.0 * (oblong + along);
    return vec4(offset * (strength * radial) - skew * (3.0 * strength * squared), -depth - strength * oblong);
}

void add_node(inout Field field, Node node) {
    vec3 offset = node.centre - field.centre;
    float near = closeness(softened(offset)), second = node.mass * near * near * near, third = 3.0 * second * near;
    vec3 u = offset * near, steep = 5.0 * u * u;
    field.pull += pull_of(offset, node, near);
    field.xx_yy_zz += second * (3.0 * u * u - 1.0);
    field.xy_yz_zx += second * 3.0 * u * u.yzx;
    field.xxx_yyy_zzz += third * u * (steep - 3.0);
    field.xxy_yyz_zzx += third * u.yzx * (steep - 1.0);
    field.xyy_yzz_zxx += third * u * (steep.yzx - 1.0);
    field.xyz += third * 5.0 * u.x * u.y * u.z;
}

vec4 pull_at(vec3 position, Field f) {
    vec3 d = position - f.centre, next = d.yzx, last = d.zxy;
    vec3 linear = f.xx_yy_zz * d + f.xy_yz_zx * next + f.xy_yz_zx.zxy * last;
    vec3 curved = 0.5 * (f.xxx_yyy_zzz * d * d + f.xyy_yzz_zxx * next * next + f.xxy_yyz_zzx.zxy * last * last)
        + d * (f.xxy_yyz_zzx * next + f.xyy_yzz_zxx.zxy * last) + f.xyz * next * last;
    return f.pull + vec4(linear + curved, -dot(d, f.pull.xyz + linear / 2.0 + curved / 3.0));
}
