#pragma once

#include "core/image/segmentation/luv.h"

namespace akin {

struct SmoothedPicture {
  Luv colours;
  cv::Mat1f weights;  // Near 1 in calm areas, and less in busy ones, where the eye forgives more.
};

// Replaces each pixel by the mean of its peers: the pixels of like colour in a 5x5 window.
SmoothedPicture SmoothByPeerGroups(const Luv& luv);

}  // namespace akin
