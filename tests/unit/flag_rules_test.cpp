#include "bench.hpp"

namespace shim::test {

TEST_CASE("host flags") {
  Bench().check(
      {{"-pthread -g3 k.cu", "-Xcompiler=-pthread -Xcompiler=-g3 k.cu"},
       {"--param a=1 -iquote /x k.cu", "-Xcompiler=--param -Xcompiler=a=1 -Xcompiler=-iquote -Xcompiler=/x k.cu"},
       {"-fsanitize=a,b k.cu", "'-Xcompiler=-fsanitize=a\\,b' k.cu"},
       {"'-fx=$(y)' k.cu", "\"-Xcompiler='-fx=\\$(y)'\" k.cu"},
       {"-forward-unknown-opts -fPIC -iquote /x k.cu",
        "-forward-unknown-opts -fPIC -Xcompiler=-iquote -Xcompiler=/x k.cu"},
       {"-forward-unknown-to-host-linker -pthread -c k.cu"},
       {"-fdevice-of-tomorrow -fassociative-math k.cu"}});
}

TEST_CASE("host flags that nvcc mistakes for its own") {
  Bench().check({{"-O2 -Os k.cu", "-Xcompiler=-Os k.cu"},
                 {"-Os -O0 k.cu", "-O0 k.cu"},
                 {"-O -c k.cu", "-O1 -c k.cu"},
                 {"-O k.cu", "-O1 k.cu"},
                 {"-Werror k.cu", "-Xcompiler=-Werror k.cu"},
                 {"k.cu -Werror -Werror", "k.cu -Xcompiler=-Werror -Xcompiler=-Werror"},
                 {"-Werror=reorder,format k.cu", "-Werror=reorder -Xcompiler=-Werror=format k.cu"},
                 {"-Werror reorder,format k.cu", "-Werror=reorder -Xcompiler=-Werror=format k.cu"},
                 {"-trigraphs k.cu", "-Xcompiler=-trigraphs k.cu"},
                 {"-O 3 -Werror reorder k.cu"}});
}

TEST_CASE("linker flags") {
  Bench().check(
      {{"k.cu '-Wl,-rpath,$ORIGIN/my lib'", "k.cu -Xlinker=-rpath '-Xlinker=\"$ORIGIN/my lib\"'"},
       {"k.cu -Wl,--start-group a.a -Wl,--end-group", "k.cu a.a"},
       {"k.cu -Wl,-Bstatic -lx -Wl,-Bdynamic -lm",
        "k.cu -Xlinker=-Bstatic -Xlinker=-lx -Xnvlink=-lx -Xlinker=-Bdynamic -lm"},
       {"-Wl,--whole-archive a.a -Wl,--no-whole-archive",
        "-Xcompiler=-Xlinker -Xcompiler=--whole-archive a.a -Xlinker=--no-whole-archive"},
       {"k.cu -Xlinker -Wl,-z,now -Xlinker -pthread", "k.cu -Xlinker=-z -Xlinker=now -Xcompiler=-pthread"},
       {"k.cu -Xlinker -s --no-undefined", "k.cu -Xlinker -s -Xlinker=--no-undefined"},
       {R"(k.cu "-Wl,-rpath,'\$ORIGIN'" '-Wl,-rpath=\$ORIGIN')",
        "k.cu -Xlinker=-rpath '-Xlinker=$ORIGIN' '-Xlinker=-rpath=$ORIGIN'"},
       {"k.cu -Wl,-rpath, -Wl,-rpath -Wl,/x", "k.cu -Xlinker=-rpath -Xlinker=/x"},
       {"k.cu -Wl,--no-as-needed f.so -lm", "k.cu -Xlinker=--no-as-needed -Xlinker=f.so -lm"},
       {"k.cu -Wl,--as-needed f.so", "k.cu -Xlinker=--as-needed -Xlinker=f.so"},
       {"k.cu -forward-unknown-opts -Xcompiler -Wl,--whole-archive a.a -Xlinker --no-whole-archive",
        "k.cu -forward-unknown-opts -Xlinker=--whole-archive -Xlinker=a.a -Xnvlink=a.a -Xlinker --no-whole-archive"},
       {"k.cu -shared -Xlinker -fPIC"},
       {"k.cu -rpath /x", "k.cu -Xlinker=-rpath -Xlinker=/x"},
       {"k.cu -Wl,-rpath /x -Wl,-z,now,-soname libk.so",
        "k.cu -Xlinker=-rpath -Xlinker=/x -Xlinker=-z -Xlinker=now -Xlinker=-soname -Xlinker=libk.so"},
       {"-forward-unknown-opts k.cu -Wl,-rpath /x", "-forward-unknown-opts k.cu -Xlinker=-rpath -Xlinker=/x"},
       {"k.cu -Xcompiler -fPIC,-Wl,-rpath /x", "k.cu -Xcompiler=-fPIC -Xlinker=-rpath -Xlinker=/x"},
       {"k.cu -Xlinker -Wl,-rpath /x", "k.cu -Xlinker=-rpath -Xlinker=/x"},
       {"k.cu -Xlinker -z,now,-Map k.map", "k.cu -Xlinker -z,now,-Map -Xlinker=k.map"},
       {"-forward-unknown-opts k.cu -Wl,-rpath,/x libk.so"},
       {"k.cu -Xlinker -fini,f -Xlinker --as-needed"}});
}

TEST_CASE("inputs") {
  Bench bench;
  bench.machine.files.insert({{"k.h", ""}, {"a.o", ""}, {"args", "'-DA=b c' @more"}, {"more", "\xEF\xBB\xBFk.cu\r\n"}});
  bench.check({{"@args", "'-DA=b c' k.cu"},
               {"k.cu libx.so.1.2", "k.cu -Xlinker=libx.so.1.2"},
               {"-c k.cu k.h a.o k.cu -o k.o", "-c k.cu -o k.o"},
               {"-c k.C", "-c -x c++ k.C"},
               {"-Xcompiler /MD,-g /EHsc k.cu", "-Xcompiler=-g k.cu"},
               {"@absent k.cu"},
               {"-x cu -c k.h"}});
}

TEST_CASE("options of other releases") {
  Bench("11.8").check({{"--split-compile 2 --jobserver -compress-mode=size k.cu", "k.cu"},
                       {"-forward-unknown-opts -Ofc max k.cu", "-forward-unknown-opts k.cu"},
                       {"-static-global-template-stub=false -Xfatbin -compress-mode=size k.cu", "k.cu"},
                       {"--relocatable-link k.cu", "--host-relocatable-link k.cu"},
                       {"-static-global-template-stub=true --sanitize memcheck --relocatable-ptx k.cu"}});
  Bench().check({{"--host-compilation=C++ k.cu", "k.cu"},
                 {"--host-compilation=c k.cu"},
                 {"-Xptxas -abi=no k.cu", "k.cu"},
                 {"-Xptxas '-abi=no -v' --ptxas-options=-O2,-abi=no k.cu", "-Xptxas -v --ptxas-options=-O2 k.cu"},
                 {"-Xptxas -abi=no -gencode arch=compute_80,code=compute_80 -c k.cu"},
                 {"-Xptxas '-abi no' -Xptxas -v,--abi-compile,no k.cu", "-Xptxas -v k.cu"},
                 {"-Xptxas -abi,yes k.cu"},
                 {"-Xptxas -abi=no -ptx k.cu"},
                 {"-Xptxas -abi=yes k.cu"}});
  Bench("13.2").check({{"--sanitize memcheck k.cu", "--fdevice-sanitize=memcheck k.cu"}, {"-m32 k.cu"}});
  Bench("9.1").check({{"-forward-unknown-to-host-compiler -fPIC -t4 k.cu", "-Xcompiler=-fPIC k.cu"},
                      {"--extended-lambda -diag-suppress 1,2 k.cu",
                       "--expt-extended-lambda -Xcudafe=--diag_suppress=1 -Xcudafe=--diag_suppress=2 k.cu"},
                      {"-std=c++11 -O2 -Ia -std=c++14 -O3 -Ib k.cu", "-Ia -std=c++14 -O3 -Ib k.cu"}});
}

TEST_CASE("standards") {
  Bench bench("11.8");
  bench.check({{"-std=gnu++17 k.cu", "-std=c++17 -Xcompiler=-std=gnu++17 k.cu"},
               {"-std=gnu++14 -std=c++17 k.cu", "-std=c++14 -std=c++17 k.cu"},
               {"-std=gnu++17 a.o", "-std=c++17 a.o"},
               {"--std c++1y k.cu", "--std c++14 k.cu"},
               {"-std=c++98 k.cu", "-std=c++03 k.cu"},
               {"-std=c99 -c w.c", "-Xcompiler=-std=c99 -c w.c"},
               {"-std=gnu11 k.cu", "k.cu"},
               {"-std=c++71x k.cu"}});
  CHECK(bench.repaired("-std=gnu++2b k.cu") == "-std=c++17 -Xcompiler=-std=gnu++17 k.cu");
  CHECK(bench.changes.at(0).effect == Effect::alteration);
}

TEST_CASE("a suspect host flag goes only when a trial shows that it fails") {
  Bench bench;
  bench.check({{"-Xcompiler -Wpedantic,-Werror -isystem /usr/include -c k.cu"}});
  bench.machine.fatal_flags = {"pedantic", "/usr/include", "-Xcompiler=-std=c++20"};
  bench.check({{"-Xcompiler -Wpedantic,-Werror,-Wundef -c k.cu", "-Xcompiler=-Werror -Xcompiler=-Wundef -c k.cu"},
               {"-Xcompiler -isystem -Xcompiler /usr/include -isystem /usr/include -c k.cu", "-c k.cu"},
               {"-Xcompiler -std=c++20 -c k.cu", "-std=c++20 -Xcompiler -std=c++20 -c k.cu"},
               {"-Xcompiler -Wpedantic -c k.cu"},
               {"-Xcompiler -Wpedantic,-Werror -c w.cpp"},
               {"-Xcompiler -flto k.cu", "k.cu"},
               {"-flto -c w.cpp", "-Xcompiler=-flto -c w.cpp"},
               {"-Xcompiler -flto -c k.cu"}});
}

TEST_CASE("another major version's directories stay, behind ours") {
  Bench bench;
  bench.machine.runtimes = {{"/old", 11}, {"/same", 12}, {"/cuda-12.4/include", 12}, {"/cuda-12.4/lib64", 12}};
  bench.check({{"-Ia -I/old -c k.cu", "-Ia -I /cuda-12.4/include -I/old -c k.cu"},
               {"-L/old k.cu", "-L/cuda-12.4/lib64 -L/old k.cu"},
               {"-I/same -I/old -L/same -L/old k.cu"},
               {"-isystem /old -L/old -c k.cu"}});
}

TEST_CASE("a link finds the libraries of pip's toolkit") {
  Bench bench;
  bench.toolkit.finds_own_libraries = false;
  bench.machine.libraries = {"libcudart.so.12", "libcudart_static.a"};
  bench.machine.runtimes = {{"/old", 11}, {"/same", 12}, {"/cuda-12.4/lib64", 12}};
  bench.machine.files.insert({{"/old/libcudart.so", ""}, {"/same/libcudart.so", ""}});
  const std::string ours = "-Xlinker=-rpath=/cuda-12.4/lib64 -L/cuda-12.4/lib64 ";
  bench.check(
      {{"k.cu -lm", "-L/cuda-12.4/lib64 k.cu -lm"},
       {"k.cu -lcudart", ours + "k.cu -l:libcudart.so.12"},
       {"-L/cuda-12.4/lib64 k.cu -lcudart", ours + "-L/cuda-12.4/lib64 k.cu -l:libcudart.so.12"},
       {"-L/old k.cu -lcudart", ours + "-L/cuda-12.4/lib64 -L/old k.cu -l:libcudart.so.12"},
       {"-cudart shared k.cu", ours + "-cudart=static -l:libcudart.so.12 k.cu"},
       {"-cudart none k.cu -lcudart_static,m", "-L/cuda-12.4/lib64 -cudart none k.cu -lcudart_static,m"},
       {"-cudart none k.cu -lm"},
       {"-cudart none k.cu -Xlinker -lm"},
       {"-cudart none k.cu -Wl,-lcudart_static", "-L/cuda-12.4/lib64 -cudart none k.cu -Xlinker=-lcudart_static"},
       {"-cudart none k.cu -Xcompiler -lcudart_static",
        "-L/cuda-12.4/lib64 -cudart none k.cu -Xcompiler -lcudart_static"},
       {"-forward-unknown-to-host-compiler -cudart none k.cu -Wl,-lcudart_static",
        "-L/cuda-12.4/lib64 -forward-unknown-to-host-compiler -cudart none k.cu -Wl,-lcudart_static"},
       {"-L/cuda-12.4/lib64 k.cu"},
       {"-L/same -cudart shared k.cu -lcudart"}});
}

TEST_CASE("skip leaves a rule out") {
  Bench bench;
  bench.policy.skip = {"host-flag"};
  bench.check({{"-fPIC -std=c++1z k.cu", "-fPIC -std=c++17 k.cu"}});
}

TEST_CASE("legacy changes only toolkits that lack something") {
  Bench old("12.8");
  old.policy.features.directory = "/compat";
  old.policy.features.add_legacy();
  old.check({{"-std=c++11 -c k.cu"}});
  Bench current("13.2");
  current.policy.features.directory = "/compat";
  current.policy.features.add_legacy();
  current.check({{"-static-global-template-stub=true -std=c++11 -Ia -c k.cu",
                  "--device-entity-has-hidden-visibility=false -static-global-template-stub=true -std=c++11 -I/legacy "
                  "-Ia -c k.cu"}});
  current.machine.errors = "#error Thrust requires at least C++17";
  CHECK(contains(current.repaired("-std=c++11 -c k.cu"), "-std=c++17"));
}

}  // namespace shim::test
