const float ONE_STAR = 0.1;  // on the map of crowds, where half a million in one cell must fit
const float GAIN = 0.25;     // from the density of splats to paint, while the exposure is fixed
