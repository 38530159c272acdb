#include <gmock/gmock.h>

#include <tbb/global_control.h>
#include <QCoreApplication>

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const QCoreApplication application(argc, argv);
  // Qt frees what it keeps for a thread when that ends, and LeakSanitizer would otherwise report it.
  tbb::task_scheduler_handle workers(tbb::attach{});
  const int status = RUN_ALL_TESTS();
  tbb::finalize(workers, std::nothrow);
  return status;
}
