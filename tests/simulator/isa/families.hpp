// The families of instructions. Each turns a statement into what it does to a wave, or gives an
// empty action if the name is not one of its own.
#pragma once

#include <functional>

#include "decode/statement.hpp"
#include "state/wave.hpp"

namespace amd_sim {

using Action = std::function<void(Wave&)>;

Action bind_control(Statement& statement);
Action bind_scalar_alu(Statement& statement);
Action bind_vector_alu(Statement& statement);
Action bind_packed(Statement& statement);
Action bind_cross_lane(Statement& statement);
Action bind_scalar_memory(Statement& statement);
Action bind_vector_memory(Statement& statement);
Action bind_local_memory(Statement& statement);
Action bind_image(Statement& statement);

}  // namespace amd_sim
