#include "bench.hpp"

namespace shim::test {

TEST_CASE("stray characters") {
  Bench().check({{"' -g' k.cu", "-g k.cu"},
                 {"'-c\r' k.cu", "-c k.cu"},
                 {"-c 'k.cu\r'", "-c k.cu"},
                 {"-c '\"k.cu\"'", "-c k.cu"},
                 {"'-O3 ' '-std=\"c++17\"' k.cu", "-O3 -std=c++17 k.cu"},
                 {"'-include=k.cu\r' '-Iabsent\r' '-lm\r' k.cu", "-include=k.cu '-Iabsent\r' -lm k.cu"},
                 {"'-lineinfo\r' k.cu", "-lineinfo k.cu"},
                 {"'SHELL:-Xcompiler -fPIC' k.cu", "-Xcompiler -fPIC k.cu"},
                 {"'\"-O2' '-g\"' k.cu", "-O2 -g k.cu"},
                 {"\u2014use_fast_math k.cu", "--use_fast_math k.cu"},
                 {"'' ' ' '\r' '\\' '\"\"' k.cu", "k.cu"},
                 {"' -Ilib.a' k.cu", "-Ilib.a k.cu"},
                 {"-I '' -Xcompiler '' k.cu"},
                 {"-x cu -"}});
}

TEST_CASE("fused arguments") {
  Bench bench;
  bench.machine.files.insert({{"a.o", ""}, {"b.o", ""}, {"my k.cu", ""}});
  bench.check({{"'-O3 -g' k.cu", "-O3 -g k.cu"},
               {"'-std=c++17 -O2' k.cu", "-std=c++17 -O2 k.cu"},
               {"'-lineinfo -g' k.cu", "-lineinfo -g k.cu"},
               {"-arch 'sm_80 -O3' k.cu", "-arch sm_80 -O3 k.cu"},
               {"'-g -I\"my dir\"' k.cu", "-g '-Imy dir' k.cu"},
               {"'-g -DS=\"x\"' k.cu", "-g '-DS=\"x\"' k.cu"},
               {"'-Xcompiler \"-fPIC -Wall\"' k.cu", "-Xcompiler '-fPIC -Wall' k.cu"},
               {"'-isystem /x' k.cu", "-isystem /x k.cu"},
               {"'a.o b.o'", "a.o b.o"},
               {"'-O3;-g' '-Xcompiler;-fPIC' '-DA=x;-y' k.cu", "-O3 -g -Xcompiler -fPIC '-DA=x;-y' k.cu"},
               {"'-lineinfo -g' -c k.cu"},
               {"'-ffile-prefix-map=/my dir=.' k.cu", "\"-Xcompiler='-ffile-prefix-map=/my dir=.'\" k.cu"},
               {"'my k.cu'"},
               {"'-DA -DB' '-lm -ldl' k.cu"},
               {"-forward-unknown-to-host-compiler '-fPIC -O2' k.cu"}});
}

TEST_CASE("misspelt options and values") {
  Bench().check(
      {{"--gencode arch=compute_80,code=sm_80 --lineinfo k.cu", "-gencode arch=compute_80,code=sm_80 -lineinfo k.cu"},
       {"--use-fast-math -threads 2 k.cu", "--use_fast_math --threads 2 k.cu"},
       {"-isystem/x -oa.o -xcu -c k.cu", "-isystem /x -o a.o -x cu -c k.cu"},
       {"-Xcompiler-fPIC k.cu", "-Xcompiler -fPIC k.cu"},
       {"-MD -MQ k.o -MFk.d -c k.cu", "-MD -MT k.o -MF k.d -c k.cu"},
       {"-rdc=ON -cudart=Shared --extended-lambda=true k.cu", "-rdc=true -cudart=shared --extended-lambda k.cu"},
       {"--warn-on-spills -compress-all k.cu", "-Xptxas --warn-on-spills -Xfatbin -compress-all k.cu"},
       {"-forward-unknown-opts -debug -dlcm=ca k.cu"},
       {"-forward-unknown-to-host-linker --lineinfo -c k.cu"},
       {"-maxregcount=32 -gencod --no-such-option k.cu"}});
}

TEST_CASE("an option without its value") {
  Bench().check({{"-I -I /x -c k.cu", "-I /x -c k.cu"},
                 {"-I -c k.cu", "-c k.cu"},
                 {"-L -o app k.cu", "-o app k.cu"},
                 {"-D -O2 k.cu", "-O2 k.cu"},
                 {"-MD -MT -MF k.d -c k.cu", "-MD -MF k.d -c k.cu"},
                 {"-ccbin -O2 k.cu", "-O2 k.cu"},
                 {"-maxrregcount -O2 k.cu", "-O2 k.cu"},
                 {"-Xcompiler -arch=sm_80 k.cu", "-arch=sm_80 k.cu"},
                 {"-Xcompiler -Xcompiler -fPIC k.cu", "-Xcompiler -fPIC k.cu"},
                 {"-Xcompiler -c k.cu", "-c k.cu"},
                 {"-c k.cu -Xcompiler", "-c k.cu"},
                 {"-I -DA -Xcompiler -O2 -Xptxas -v -Xlinker -lm k.cu"},
                 {"-Xcompiler -c -c k.cu"},
                 {"-Xptxas -c k.cu"},
                 {"-Xcompiler -use_fast_math -Xcompiler -frandom-seed=1 k.cu"},
                 {"-gencode -gencode arch=compute_80,code=sm_80 k.cu", "-gencode arch=compute_80,code=sm_80 k.cu"},
                 {"k.cu -o"}});
  Bench bench;
  bench.machine.gpus = {{86}, Version{13, 0}};
  bench.check({{"-arch -c k.cu", "'-gencode=arch=compute_86,code=[sm_86,compute_86]' -c k.cu"},
               {"-arch -code=sm_80 k.cu", "'-gencode=arch=compute_80,code=[sm_80,sm_86]' k.cu"}});
  bench.machine.gpus = {{35}, Version{11, 4}};
  CHECK(bench.repaired("-arch -c k.cu") == "-c k.cu");
  CHECK(contains(bench.reasons(), "cannot build for the target GPUs"));
}

TEST_CASE("a path is rejoined only when the file system confirms it") {
  Bench bench;
  bench.machine.directories = {"my libs", "a b c/inc", "out dir"};
  bench.machine.files["my src/j.cu"];
  bench.check({{"-I my libs -c k.cu", "-I 'my libs' -c k.cu"},
               {"-isystem=a b c/inc k.cu", "'-isystem=a b c/inc' k.cu"},
               {"'-I\"my' 'libs\"' k.cu", "'-Imy libs' k.cu"},
               {"-c my src/j.cu -o j.o", "-c 'my src/j.cu' -o j.o"},
               {"-c k.cu -o out dir/k.o", "-c k.cu -o 'out dir/k.o'"},
               {"-Ino such -c k.cu -o k.o"}});
  CHECK(contains(bench.reasons(), "'such' (after '-Ino')"));
}

TEST_CASE("a value that came apart from its option") {
  Bench().check({{"-Xcompiler -isystem /x k.cu", "-Xcompiler -isystem -Xcompiler=/x k.cu"},
                 {"-Xcudafe --diag_suppress 177 k.cu", "-Xcudafe --diag_suppress -Xcudafe 177 k.cu"},
                 {"-Xlinker -rpath /x k.cu", "-Xlinker -rpath -Xlinker=/x k.cu"},
                 {"-MD k.d -lineinfo true -c k.cu", "-MD -MF k.d -lineinfo -c k.cu"}});
}

TEST_CASE("commas in macros") {
  Bench().check({{"-DX=4,8 k.cu", "'-DX=4\\,8' k.cu"},
                 {"-D 'F(a,b)=a' k.cu", "-D 'F(a\\,b)=a' k.cu"},
                 {"'-DT=pair<int,int>' k.cu", "'-DT=pair<int\\,int>' k.cu"},
                 {"-DA=1,B=2,C '-DA=\"1,2\"' k.cu"}});
  Bench("11.8").check({{"'-DX=[4,8]' k.cu"}});
}

TEST_CASE("-Xcompiler values") {
  Bench().check({{"-Xcompiler '\"-fPIC -Wall\"' k.cu", "-Xcompiler=-fPIC -Xcompiler=-Wall k.cu"},
                 {"-Xcompiler \"'-fPIC,-Wall'\" k.cu", "-Xcompiler=-fPIC -Xcompiler=-Wall k.cu"},
                 {"-Xcompiler '-fPIC\r' k.cu", "-Xcompiler=-fPIC k.cu"},
                 {"-Xcompiler -fPIC,-Wl,-rpath,/x,-fopenmp k.cu",
                  "-Xcompiler=-fPIC -Xcompiler=-fopenmp -Xlinker=-rpath -Xlinker=/x k.cu"},
                 {"-Xcompiler '\\\"-Wl,-rpath,/x\\\"' k.cu", "-Xlinker=-rpath -Xlinker=/x k.cu"},
                 {"-Xcompiler -Wp,-D_FORTIFY_SOURCE=2 k.cu", "'-Xcompiler=-Wp\\,-D_FORTIFY_SOURCE=2' k.cu"},
                 {"-Xcompiler -DX=4,8,-g k.cu", "'-Xcompiler=-DX=4\\,8' -Xcompiler=-g k.cu"},
                 {"-Xcompiler '-DA=f(x)' k.cu", "\"-Xcompiler='-DA=f(x)'\" k.cu"},
                 {"-Xcompiler '\"-fPIC' k.cu", "-Xcompiler=-fPIC k.cu"},
                 {"-Xcompiler '-fPIC;-g' -Xcompiler '[-Wall,-g]' k.cu",
                  "-Xcompiler=-fPIC -Xcompiler=-g -Xcompiler=-Wall -Xcompiler=-g k.cu"},
                 {"-Xcompiler '-DT=vector<int>' k.cu", "\"-Xcompiler='-DT=vector<int>'\" k.cu"},
                 {"-Xcompiler \"'-fPIC\" \"-Wall'\" k.cu", "-Xcompiler=-fPIC -Xcompiler=-Wall k.cu"},
                 {"-Xcompiler -fPIC,--use_fast_math k.cu", "-Xcompiler=-fPIC --use_fast_math k.cu"},
                 {"-Xcompiler -Wl,-z,now,-O3,-DA,-mavx2 k.cu",
                  "-Xcompiler=-O3 -Xcompiler=-DA -Xcompiler=-mavx2 -Xlinker=-z -Xlinker=now k.cu"},
                 {"-Xcompiler -Wp,-UA,-DA=2,-O2 k.cu", "'-Xcompiler=-Wp\\,-UA\\,-DA=2' -Xcompiler=-O2 k.cu"},
                 {"-Xcompiler ',\"-fPIC\",\"\"' k.cu", "-Xcompiler=-fPIC k.cu"},
                 {"-Xcompiler '-g -gencode arch=compute_80,code=sm_80 -Xptxas -v' k.cu",
                  "-Xcompiler=-g -gencode=arch=compute_80,code=sm_80 -Xptxas=-v k.cu"},
                 {"-Xptxas \"'-v'\" -ptx k.cu"},
                 {"-Xcompiler -isystem,/x -Xcompiler -fopenmp,libx.a k.cu"},
                 {"-Xcompiler -isystem -Xcompiler '\"/a -b\"' k.cu"},
                 {"-Xcompiler \"-DA='x -y'\" -Xcompiler \"-DA='x,y'\" -Xcompiler '$(echo -g)' k.cu"},
                 {"-Xptxas \"'-v'\" k.cu", "-Xptxas -v k.cu"}});
}

}  // namespace shim::test
