#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>

namespace zl::test {

/// While it lives, writes fail past a file's first 150 kB.
class SmallDisk {
 public:
  SmallDisk() {
    getrlimit(RLIMIT_FSIZE, &usual_);
    EXPECT_NE(std::signal(SIGXFSZ, SIG_IGN), SIG_ERR);
    const rlimit small{150'000, usual_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

 private:
  rlimit usual_{};
};

}  // namespace zl::test
