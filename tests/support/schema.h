#pragma once

#include <gtest/gtest.h>

#include <string>

namespace groundwork::test {

// Whether the JSON text is valid by schemas/<name>.schema.json.
testing::AssertionResult fits_schema(const std::string& name, const std::string& json);

}  // namespace groundwork::test
