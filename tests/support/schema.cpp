#include "support/schema.h"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "support/support.h"

namespace groundwork::test {

testing::AssertionResult fits_schema(const std::string& name, const std::string& json) {
  using Adapter = valijson::adapters::NlohmannJsonAdapter;
  const auto schema_json = nlohmann::json::parse(read_bytes(source_dir() / "schemas" / (name + ".schema.json")));
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(Adapter(schema_json), schema);
  const auto document = nlohmann::json::parse(json);
  valijson::ValidationResults results;
  if (valijson::Validator().validate(schema, Adapter(document), &results)) return testing::AssertionSuccess();
  testing::AssertionResult failure = testing::AssertionFailure();
  for (const auto& error : results) {
    for (const std::string& key : error.context) failure << key;
    failure << ": " << error.description << "\n";
  }
  return failure;
}

}  // namespace groundwork::test
