// Turns and projects a point cloud with GLM.
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/noise.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>

static void run(int round) {
  glm::dmat4 view = glm::lookAt(glm::dvec3(4, 3.5, 2.25), glm::dvec3(0), glm::dvec3(0, 1, 0));
  glm::dmat4 camera = glm::perspective(1.0, 1.5, 0.1, 50.0) * view;
  glm::dquat turn = glm::angleAxis(0.7, glm::normalize(glm::dvec3(1, 2, 3)));

  std::vector<glm::dvec4> cloud;
  glm::dvec4 sum(0);
  for (int i = 0; i < 500; i++) {
    glm::dvec3 point(i % 7, i % 11, glm::simplex(glm::dvec2(i * 0.37, round + 1)));
    cloud.push_back(camera * glm::dvec4(glm::slerp(glm::dquat(1, 0, 0, 0), turn, i / 500.0) * point, 1));
  }
  for (auto &point : cloud) sum += glm::inverse(camera) * point;
  if (round % 1000 == 0)
    std::printf("%.9f %.9f %.9f %08x\n", sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, glm::packHalf2x16(glm::vec2(sum)));
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
