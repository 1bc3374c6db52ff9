#pragma once

namespace gpx::icd {

/// Call after a runtime has started or compiled. Exit handlers run in reverse, and the driver's
/// must give work in flight time to end before the runtime's own tear it down.
void prepare_for_exit();

/// Once true, the runtime may be gone, so released objects must leak. The same holds in a child of
/// `fork`.
bool runtime_may_be_gone();

/// Throws if the runtime may be gone, since a call into it could crash.
void require_runtime();

}  // namespace gpx::icd
