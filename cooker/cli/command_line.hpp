#pragma once

namespace levelcook {

/// Runs the command that the words name, and gives its exit status. Throws `UsageError`.
int run_command_line(int count, char** words);

} // namespace levelcook
