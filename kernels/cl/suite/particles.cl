// Moves particles through a Gaussian well, against a drag that grows with their speed.

typedef struct {
  float4 position;
  float4 velocity;
} Particle;

typedef struct {
  float time_step;
  float depth;
  float drag;
  int steps;
} Settings;

static void advance(Particle* p, const Settings* settings) {
  float pull = settings->depth * exp(-dot(p->position.xyz, p->position.xyz));
  p->velocity.xyz -= p->position.xyz * pull * settings->time_step;
  p->velocity.xyz *= exp(-settings->drag * length(p->velocity.xyz) * settings->time_step);
  p->position.xyz += p->velocity.xyz * settings->time_step;
}

__kernel void particles(__global const Particle* before, __global Particle* after,
                        Settings settings) {
  Particle p = before[get_global_id(0)];
  for (int i = 0; i < settings.steps; i++) {
    advance(&p, &settings);
  }
  after[get_global_id(0)] = p;
}
