#pragma once

#define GPX_API __attribute__((visibility("default")))
