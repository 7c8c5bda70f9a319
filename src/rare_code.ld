/* A call of the shim spends most of its time on page faults. This moves library code that a call does not run out of
   the way, so that the rest lies on fewer pages. A pattern that matches nothing is harmless. */
SECTIONS {
  .text.rare : {
    /* The C library's streams, conversions, time zones, globbing and name service. */
    *libc.a:*printf*.o(.text) *libc.a:*scanf*.o(.text) *libc.a:*ops.o(.text) *libc.a:io*.o(.text)
    *libc.a:strto[dfl]*.o(.text) *libc.a:*xfrm*.o(.text) *libc.a:gconv_[cdot]*.o(.text)
    *libc.a:*ftime*.o(.text) *libc.a:tz*.o(.text) *libc.a:fnmatch.o(.text) *libc.a:glob*.o(.text)
    *libc.a:res*.o(.text) *libc.a:dns*.o(.text) *libc.a:nss*.o(.text) *libc.a:files-*.o(.text)
    /* Its string functions for old processors. */
    *libc.a:*-sse*.o(.text*) *libc.a:*-rtm.o(.text*)
    /* The C++ library's demangler, streams, locales and directory operations. */
    *libstdc++.a:cp-demangle.o(.text*) *libstdc++.a:*stream-inst.o(.text*) *libstdc++.a:*shim_facets.o(.text*)
    *libstdc++.a:*locale-inst.o(.text._ZNK*) *libstdc++.a:fs_[od]*.o(.text*)
    /* Boost's parser of the commands' options. */
    *libboost_program_options.a:cmdline.o(.text)
  }
}
INSERT AFTER .text;
