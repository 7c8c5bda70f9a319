#include "nvcc_shim/os/system_calls.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#include <vector>

namespace shim {
namespace {

/// Calls that were added since Linux 5.1 have this number or a higher one on every processor.
constexpr unsigned kFirstCommonNumber = 424;

/// Appends the step "if the call's number passes `comparison`, fail with ENOSYS".
void refuse_if(std::vector<sock_filter>& steps, unsigned short comparison, unsigned number) {
  steps.push_back(BPF_JUMP(BPF_JMP | comparison | BPF_K, number, 0, 1));
  steps.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS));
}

}  // namespace

void hide_recent_system_calls() {
  std::vector<sock_filter> steps{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  refuse_if(steps, BPF_JEQ, SYS_renameat2);
  refuse_if(steps, BPF_JEQ, SYS_execveat);
  refuse_if(steps, BPF_JEQ, SYS_statx);
  refuse_if(steps, BPF_JGE, kFirstCommonNumber);
  steps.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));

  const sock_fprog filter{static_cast<unsigned short>(steps.size()), steps.data()};
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

}  // namespace shim
