#pragma once

#include <string>

#include "groundwork/core/random.h"

namespace groundwork::fuzz {

// One change that keeps a file's syntax: a number or a JSON value becomes an extreme one or another of the file's, or
// four bytes become an extreme float. Changes to single bytes seldom get past the syntax of JSON or XML.
void mutate_value(std::string& bytes, Random& random);

}  // namespace groundwork::fuzz
