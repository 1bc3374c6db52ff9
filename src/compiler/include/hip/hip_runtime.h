// hiprtc has the device API built in. This lets source that was written for hipcc build unchanged.
#pragma once

#include <gpx/detail/integers.h>
