// The price of a European call, averaged over a range of volatilities.

#ifdef USE_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#define R(x) x
#else
typedef float real;
#define R(x) x##f
#endif

// The normal distribution, by formula 26.2.17 of Abramowitz and Stegun.
real normal_cdf(real d) {
  real k = 1 / (1 + R(0.2316419) * fabs(d));
  real series = R(1.781477937) + k * (R(-1.821255978) + k * R(1.330274429));
  series = k * (R(0.31938153) + k * (R(-0.356563782) + k * series));
  real tail = R(0.3989422804014327) * exp(-d * d / 2) * series;
  return d > 0 ? 1 - tail : tail;
}

real call_price(real spot, real strike, real years, real rate, real volatility) {
  real spread = volatility * sqrt(years);
  real d1 = (log(spot / strike) + (rate + volatility * volatility / 2) * years) / spread;
  return spot * normal_cdf(d1) - strike * exp(-rate * years) * normal_cdf(d1 - spread);
}

__kernel void black_scholes(__global const real* spot, __global const real* strike,
                            __global const real* years, __global real* price, real rate,
                            int scenarios) {
  size_t i = get_global_id(0);
  real sum = 0;
  for (int s = 0; s < scenarios; s++) {
    sum += call_price(spot[i], strike[i], years[i], rate, R(0.1) + R(0.025) * s);
  }
  price[i] = sum / scenarios;
}
