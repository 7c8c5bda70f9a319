#include "nvcc_shim/driver/build_view.hpp"

#include "nvcc_shim/os/files.hpp"
#include "nvcc_shim/toolkits/store.hpp"
#include "nvcc_shim/views/view_layout.hpp"
#include "nvcc_shim/views/views.hpp"

namespace shim {

Path wheels_to_join(const Context& context, const Toolkit& toolkit) {
  if (const auto& marker = context.installation().marker; marker && !context.installation().view.empty()) {
    return wheel_roots(marker->wheels, toolkit).empty() ? Path() : marker->wheels;
  }
  const auto& pytorch = context.pytorch();
  if (!pytorch || !pytorch->cuda || pytorch->cuda->major != toolkit.version.major) return {};
  if (wheel_roots(pytorch->site_packages, toolkit).empty()) return {};
  return real_path(pytorch->site_packages);
}

Path view_for(const Context& context, const Toolkit& toolkit) {
  if (!context.project_view().empty()) return context.project_view();
  return view_path(toolkit, context.installation(), context.wants_legacy_view(toolkit),
                   wheels_to_join(context, toolkit));
}

Path ensure_view_for(const Context& context, const Toolkit& toolkit) {
  const Path wheels = wheels_to_join(context, toolkit);
  if (context.project_view().empty()) {
    return ensure_view(toolkit, context.installation(), context.wants_legacy_view(toolkit), wheels);
  }
  fill_project_view(context.project_view(), toolkit, context.installation(), wheels);
  return context.project_view();
}

Path lasting_libraries(const Context& context, const Toolkit& toolkit) {
  return ensure_view(toolkit, context.installation(), false, wheels_to_join(context, toolkit)) / "lib64";
}

bool provides(const Context& context, const Toolkit& toolkit, std::string_view file) {
  const auto roots = joined_roots(toolkit, wheels_to_join(context, toolkit), added_library_roots(toolkit.version));
  return view_would_hold(toolkit, roots, file);
}

}  // namespace shim
