// Transforms a point cloud with GLM, and reports on it with RapidJSON.
#include <cstdio>
#include <vector>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/noise.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>
#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>

int main() {
  rapidjson::Document scene;
  scene.Parse<rapidjson::kParseFullPrecisionFlag>(R"({"eye": [4, 3.5, 2.25], "turn": 0.7, "points": 200})");
  auto &eye = scene["eye"];
  glm::dmat4 view = glm::lookAt(glm::dvec3(eye[0].GetDouble(), eye[1].GetDouble(), eye[2].GetDouble()),
                                glm::dvec3(0), glm::dvec3(0, 1, 0));
  glm::dmat4 camera = glm::perspective(1.0, 1.5, 0.1, 50.0) * view;
  glm::dquat turn = glm::angleAxis(scene["turn"].GetDouble(), glm::normalize(glm::dvec3(1, 2, 3)));

  std::vector<glm::dvec4> cloud;
  glm::dvec4 sum(0);
  for (int i = 0; i < scene["points"].GetInt(); i++) {
    glm::dvec3 point(i % 7, i % 11, glm::simplex(glm::dvec2(i * 0.37, 1)));
    cloud.push_back(camera * glm::dvec4(glm::slerp(glm::dquat(1, 0, 0, 0), turn, i / 200.0) * point, 1));
  }
  for (auto &point : cloud) sum += glm::inverse(camera) * point;

  rapidjson::Value centre(rapidjson::kArrayType);
  for (int i = 0; i < 3; i++) centre.PushBack(sum[i] / sum.w, scene.GetAllocator());
  scene.AddMember("centre", centre, scene.GetAllocator());
  scene.AddMember("packed", glm::packHalf2x16(glm::vec2(sum)), scene.GetAllocator());
  rapidjson::StringBuffer text;
  rapidjson::PrettyWriter<rapidjson::StringBuffer> writer(text);
  writer.SetMaxDecimalPlaces(9);
  scene.Accept(writer);
  std::puts(text.GetString());
}
