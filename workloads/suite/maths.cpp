// The suite's kernels that spend their time in maths functions. The references work in double.

#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "kernels/cl/suite/black_scholes.hpp"
#include "kernels/cl/suite/fft.hpp"
#include "kernels/cl/suite/harmonics.hpp"
#include "kernels/cl/suite/molecules.hpp"
#include "kernels/cl/suite/nbody.hpp"
#include "kernels/cl/suite/particles.hpp"
#include "kernels/cl/suite/ripples.hpp"
#include "workloads/suite/trial.hpp"

namespace gpx::workloads::suite {
namespace {

/// OpenCL allows a function up to 16 ULP, or 2e-6, and these kernels add up some tens of results.
constexpr double float_tolerance = 1e-4;
/// The same in double, with room for terms that cancel.
constexpr double double_tolerance = 1e-10;
/// Relaxed maths may be off by 2^-11 in a sine. The `native_` functions are held to the same.
constexpr double relaxed_tolerance = 1e-3;

void fft(Trial& trial) {
  trial.build(kernels::cl_suite_fft);
  constexpr int points = 512;
  const int count = trial.by_size(2, 256, 32'768) * points;
  const auto in = trial.random<float>(2 * count, -1, 1);
  // A value near 0 has the rounding errors of partial sums that reach 40.
  const auto out = trial.output<float>(2 * count, {2 * float_tolerance, 2048}, [=](int i) {
    const int first = i / (2 * points) * 2 * points;
    const int frequency = i / 2 % points;
    const auto turn = std::polar(1.0, -2 * std::numbers::pi * frequency / points);
    std::complex<double> sum;
    for (int at = first + 2 * (points - 1); at >= first; at -= 2) {
      sum = sum * turn + std::complex<double>{in[at], in[at + 1]};
    }
    return i % 2 == 0 ? sum.real() : sum.imag();
  });
  trial.launch({count / 2, points / 2}, in.buffer, out);
}

double normal_cdf(double d) {
  const double k = 1 / (1 + 0.2316419 * std::abs(d));
  double series = 0;
  for (const double term : {1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.31938153}) {
    series = (series + term) * k;
  }
  const double tail = series * std::exp(-d * d / 2) / std::sqrt(2 * std::numbers::pi);
  return d > 0 ? 1 - tail : tail;
}

template <class Real>
void black_scholes(Trial& trial, const char* options, double tolerance) {
  trial.build(kernels::cl_suite_black_scholes, options);
  const int count = trial.by_size(256, 1 << 14, 1 << 22);
  constexpr int scenarios = 16;
  constexpr Real rate = 0.03125;
  const auto spot = trial.random<Real>(count, 5, 30);
  const auto strike = trial.random<Real>(count, 5, 40);
  const auto years = trial.random<Real>(count, 0.25, 10);
  const auto price = trial.output<Real>(count, {tolerance, 4096}, [=](int i) {
    const double discounted = strike[i] * std::exp(-double{rate} * years[i]);
    double sum = 0;
    for (int scenario = 0; scenario < scenarios; ++scenario) {
      const double spread = (0.1 + 0.025 * scenario) * std::sqrt(double{years[i]});
      const double d1 = std::log(spot[i] / discounted) / spread + spread / 2;
      sum += spot[i] * normal_cdf(d1) - discounted * normal_cdf(d1 - spread);
    }
    return sum / scenarios;
  });
  trial.launch({count}, spot.buffer, strike.buffer, years.buffer, price, rate, scenarios);
}

void black_scholes_in_double(Trial& trial) {
  trial.require_double();
  black_scholes<double>(trial, "-Dblack_scholes=black_scholes_double -DUSE_DOUBLE",
                        double_tolerance);
}

void black_scholes_relaxed(Trial& trial) {
  black_scholes<float>(trial, "-Dblack_scholes=black_scholes_fast -cl-fast-relaxed-math",
                       relaxed_tolerance);
}

void nbody(Trial& trial, const char* options, double tolerance) {
  trial.build(kernels::cl_suite_nbody, options);
  const int count = trial.by_size(128, 2048, 32'768);
  const int group = trial.by_size(64, 128, 128);
  constexpr float softening = 0.01F;
  const auto bodies = trial.random<float>(4 * count, 0, 1);
  const auto acceleration = trial.output<float>(4 * count, {tolerance, 256}, [=](int i) {
    const int axis = i % 4;
    double sum = 0;
    for (int other = 0; axis < 3 && other < 4 * count; other += 4) {
      const auto d = [&](int lane) {
        return double{bodies[other + lane]} - bodies[i - axis + lane];
      };
      const double square = d(0) * d(0) + d(1) * d(1) + d(2) * d(2) + softening;
      sum += d(axis) * bodies[other + 3] / (square * std::sqrt(square));
    }
    return sum / count;
  });
  trial.launch({count, group}, bodies.buffer, acceleration, count, softening,
               local(sizeof(float4) * static_cast<std::size_t>(group)));
}

void nbody_relaxed(Trial& trial) {
  nbody(trial, "-Dnbody=nbody_fast -cl-fast-relaxed-math", relaxed_tolerance);
}

void harmonics(Trial& trial) {
  trial.build(kernels::cl_suite_harmonics);
  const int count = trial.by_size(256, 1 << 14, 1 << 22);
  constexpr int sources = 12;
  const auto points = trial.random<float>(2 * count, 0.5, 4);
  const auto field = trial.output<float>(count, {float_tolerance, 4096}, [=](int i) {
    double sum = 0;
    for (int k = 1; k <= sources; ++k) {
      const std::complex<double> d{points[2 * i] - 0.25 * k, points[2 * i + 1]};
      sum += std::pow(1 + std::norm(d), -0.1 * k) * std::sin(k * std::arg(d));
    }
    return sum;
  });
  trial.launch({count, 256}, points.buffer, field, sources, count);
}

void ripples(Trial& trial) {
  trial.build(kernels::cl_suite_ripples);
  const int count = trial.by_size(256, 1 << 14, 1 << 22);
  constexpr int sources = 32;
  const auto points = trial.random<float>(2 * count, 0, 1);
  const auto height = trial.output<float>(count, {relaxed_tolerance, 4096}, [=](int i) {
    double sum = 0;
    for (int k = 0; k < sources; ++k) {
      const double r = std::hypot(points[2 * i] - k / 32.0, points[2 * i + 1]);
      sum += (std::sin(2 * r) + std::cos(r) * std::log1p(r)) * std::exp(-r) / (1 + r);
    }
    return sum / sources;
  });
  trial.launch({count}, points.buffer, height, sources);
}

void particles(Trial& trial) {
  trial.build(kernels::cl_suite_particles);
  struct Settings {
    float time_step, depth, drag;
    int steps;
  };
  constexpr Settings settings{0.02F, 3, 0.5F, 48};
  const int count = trial.by_size(128, 1 << 13, 1 << 21);
  const auto before = trial.random<float>(8 * count, -1, 1);
  const auto after = trial.output<float>(8 * count, {float_tolerance, 4096}, [=](int i) {
    // The position is at 0 and the velocity at 4.
    std::array<double, 8> p{};
    for (int lane = 0; auto& value : p) {
      value = before[i / 8 * 8 + lane++];
    }
    for (int step = 0; step < settings.steps; ++step) {
      const double pull = settings.depth * std::exp(-(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]));
      for (std::size_t axis = 0; axis < 3; ++axis) {
        p[4 + axis] -= p[axis] * pull * settings.time_step;
      }
      const double kept =
          std::exp(-settings.drag * std::hypot(p[4], p[5], p[6]) * settings.time_step);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        p[4 + axis] *= kept;
        p[axis] += p[4 + axis] * settings.time_step;
      }
    }
    return p[static_cast<std::size_t>(i % 8)];
  });
  trial.launch({count, 128}, before.buffer, after, settings);
}

void molecules(Trial& trial) {
  trial.require_double();
  trial.build(kernels::cl_suite_molecules);
  const int atoms = trial.by_size(128, 1 << 13, 1 << 18);
  const int per_atom = trial.by_size(32, 64, 96);
  constexpr double cutoff_squared = 64;
  const auto position = trial.random<double>(4 * atoms, 0, 10);
  const auto neighbours = trial.random<int>(atoms * per_atom, 0, atoms);
  const auto force = trial.output<double>(4 * atoms, {double_tolerance, 2048}, [=](int i) {
    const int atom = i / 4;
    double sum = 0;
    for (int n = 0; i % 4 < 3 && n < per_atom; ++n) {
      const int other = neighbours[n * atoms + atom];
      const auto d = [&](int axis) {
        return position[4 * atom + axis] - position[4 * other + axis];
      };
      const double square = d(0) * d(0) + d(1) * d(1) + d(2) * d(2);
      if (other != atom && square < cutoff_squared) {
        sum += d(i % 4) * (48 * std::pow(square, -7) - 24 * std::pow(square, -4));
      }
    }
    return sum;
  });
  trial.launch({atoms, 128}, position.buffer, neighbours.buffer, force, atoms, per_atom,
               cutoff_squared);
}

}  // namespace

std::vector<Recipe> maths_recipes() {
  return {{"fft", fft},
          {"black-scholes", [](Trial& trial) { black_scholes<float>(trial, "", float_tolerance); }},
          {"black-scholes-double", black_scholes_in_double},
          {"black-scholes-fast", black_scholes_relaxed},
          {"nbody", [](Trial& trial) { nbody(trial, "", float_tolerance); }},
          {"nbody-fast", nbody_relaxed},
          {"harmonics", harmonics},
          {"ripples", ripples},
          {"particles", particles},
          {"molecules", molecules}};
}

}  // namespace gpx::workloads::suite
