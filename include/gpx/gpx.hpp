#pragma once

#include <gpx/discovery.hpp>
#include <gpx/error.hpp>
#include <gpx/offline.hpp>
#include <gpx/version.hpp>
