// Solves and decomposes dense systems with Eigen.
#define EIGEN_DONT_VECTORIZE
// The blocked kernels form pointers outside their arrays to prefetch from, which is undefined.
#define EIGEN_GEMM_TO_COEFFBASED_THRESHOLD 100
#include <cstdlib>
#include <iostream>

#include <eigen3/Eigen/Cholesky>
#include <eigen3/Eigen/LU>

static void run(int round) {
  const int size = 16;
  Eigen::MatrixXd a = Eigen::MatrixXd::NullaryExpr(
      size, size, [&](long i, long j) { return double((i * 7 + j * j * 3 + round) % 19) / 8 + (i == j) * 6; });
  Eigen::VectorXd b = Eigen::VectorXd::LinSpaced(size, -1, 1);
  Eigen::VectorXd x = a.partialPivLu().solve(b);
  Eigen::MatrixXd normal = a.transpose() * a;
  Eigen::VectorXd y = normal.ldlt().solve(a.transpose() * b);
  bool agree = x.isApprox(y, 1e-6);
  if (!agree || round % 1000 == 0) std::cout << agree << '\n' << x.head(4).transpose() << '\n' << normal.topLeftCorner(3, 3) << '\n';
}

int main(int argc, char **argv) {
  int rounds = argc > 1 ? atoi(argv[1]) : 1;
  for (int round = 0; round < rounds; round++) run(round);
}
