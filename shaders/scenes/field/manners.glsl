// The state machine. A particle roams until it finds company, listens and speaks by turns, then leaves.
#include "lib/maths.glsl"
#include "lib/random.glsl"
#include "scenes/field/plane.glsl"

const uint ROAMING = 0u, LISTENING = 1u, SPEAKING = 2u, LEAVING = 3u;
const int HOST = 0, GOSSIP = 1, LONER = 2;

int type_of(uint number) {
    float place = golden(number) * (field_host_share + field_gossip_share + field_loner_share);
    return place <= field_host_share ? HOST : place <= field_host_share + field_gossip_share ? GOSSIP : LONER;
}

bool is_talking(uint state) { return state == LISTENING || state == SPEAKING; }

// The spot that a particle faces, and lays its attraction round.
vec2 focus_of(vec2 position, float facing) { return position + field_reach * spacing * heading(facing); }

// `company` is about how many others face the same spot. A change happens where `roll` is below its rate.
uint next_state(uint state, int type, float company, bool has_news, float roll) {
    float joins = vec3(field_host_joins, field_gossip_joins, field_loner_joins)[type];
    float speaks = vec3(field_host_speaks, field_gossip_speaks, field_loner_speaks)[type];
    float pauses = vec3(field_host_pauses, field_gossip_pauses, field_loner_pauses)[type];
    float leaves = vec3(field_host_leaves, field_gossip_leaves, field_loner_leaves)[type];
    float hurries = vec3(field_host_hurries, field_gossip_hurries, field_loner_hurries)[type];
    float returns = vec3(field_host_returns, field_gossip_returns, field_loner_returns)[type];

    bool is_alone = company < 0.5;
    if (state == ROAMING) return !is_alone && roll < joins ? LISTENING : ROAMING;
    if (state == LEAVING) return roll < returns ? ROAMING : LEAVING;
    if (is_alone) return ROAMING;
    leaves += 0.5 * clamp(company + 1.0 - field_crowd, 0.0, 1.0);
    if (has_news) speaks *= 3.0;
    if (has_news && state == SPEAKING) leaves += hurries;
    if (roll < leaves) return LEAVING;
    if (state == LISTENING) return roll < leaves + speaks ? SPEAKING : LISTENING;
    return roll < leaves + pauses ? LISTENING : SPEAKING;
}
