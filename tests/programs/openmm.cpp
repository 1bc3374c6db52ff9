// openmm PLUGIN PRECISION: takes 20 steps of a box of charged pairs, with particle-mesh Ewald, on
// OpenMM's OpenCL and Reference platforms. Exits with 1 unless they agree.

#include <OpenMM.h>

#include <cmath>
#include <iostream>
#include <map>
#include <string>
#include <vector>

namespace {

using OpenMM::State;
using OpenMM::Vec3;

constexpr int pairs_per_edge = 6;
constexpr double spacing = 0.45;
constexpr double bond_length = 0.12;

/// Returns the positions. The system takes ownership of its forces.
std::vector<Vec3> fill_box(OpenMM::System& system) {
  constexpr double edge = pairs_per_edge * spacing;
  system.setDefaultPeriodicBoxVectors({edge, 0, 0}, {0, edge, 0}, {0, 0, edge});
  auto* charges = new OpenMM::NonbondedForce;
  system.addForce(charges);
  charges->setNonbondedMethod(OpenMM::NonbondedForce::PME);
  charges->setCutoffDistance(1.0);
  // Left alone, each platform would choose its own mesh.
  charges->setPMEParameters(3.0, 24, 24, 24);
  auto* bonds = new OpenMM::HarmonicBondForce;
  system.addForce(bonds);

  std::vector<Vec3> positions;
  for (int pair = 0; pair < pairs_per_edge * pairs_per_edge * pairs_per_edge; ++pair) {
    const Vec3 cell(pair % pairs_per_edge, pair / pairs_per_edge % pairs_per_edge,
                    pair / pairs_per_edge / pairs_per_edge);
    const Vec3 direction{std::sin(pair), std::cos(pair), std::sin(3.0 * pair)};
    for (const double side : {-0.5, 0.5}) {
      system.addParticle(16.0);
      charges->addParticle(side, 0.25, 0.5);
      positions.push_back(cell * spacing + direction * (side * bond_length));
    }
    bonds->addBond(2 * pair, 2 * pair + 1, bond_length, 1e4);
    charges->addException(2 * pair, 2 * pair + 1, 0, 1, 0);
  }
  return positions;
}

State simulate(const std::string& platform, const std::map<std::string, std::string>& properties) {
  OpenMM::System system;
  const auto positions = fill_box(system);
  OpenMM::VerletIntegrator integrator{0.001};
  // Given a platform, OpenMM throws rather than fall back to another.
  OpenMM::Context context{system, integrator, OpenMM::Platform::getPlatformByName(platform),
                          properties};
  context.setPositions(positions);
  integrator.step(20);
  return context.getState(State::Velocities | State::Forces | State::Energy);
}

double relative_error(const std::vector<Vec3>& actual, const std::vector<Vec3>& expected) {
  double error = 0;
  double size = 0;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    const Vec3 difference = actual.at(index) - expected[index];
    error += difference.dot(difference);
    size += expected[index].dot(expected[index]);
  }
  return std::sqrt(error / size);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: openmm PLUGIN single|mixed|double\n";
    return 2;
  }
  OpenMM::Platform::loadPluginLibrary(argv[1]);
  const State expected = simulate("Reference", {});
  const State actual = simulate(
      "OpenCL", {{"Precision", argv[2]}, {"OpenCLPlatformIndex", "0"}, {"DeviceIndex", "0"}});

  const double forces = relative_error(actual.getForces(), expected.getForces());
  const double velocities = relative_error(actual.getVelocities(), expected.getVelocities());
  const double energy = std::abs(actual.getPotentialEnergy() / expected.getPotentialEnergy() - 1);
  constexpr double tolerance = 1e-3;
  const bool agrees = forces < tolerance && velocities < tolerance && energy < tolerance;
  std::cout << (agrees ? "agrees" : "differs") << " on OpenCL: relative errors of " << forces
            << " in forces, " << velocities << " in velocities and " << energy << " in energy\n";
  return agrees ? 0 : 1;
}
