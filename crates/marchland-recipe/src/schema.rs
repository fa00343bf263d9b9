//! The JSON Schema of recipes, with which editors complete and check them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::values::{Count, Number, OneOrMany};
use super::{Settings, presets};

/// A JSON Schema for one file of a recipe.
pub fn schema() -> Value {
    let mut settings = SchemaSettings::draft07().with_transform(RecursiveTransform(as_one_file));
    settings.inline_subschemas = true;
    let mut schema = settings.into_generator().into_root_schema_for::<Settings>().to_value();
    if let Ok(defaults) = toml::from_str(presets::DEFAULTS) {
        add_defaults(&mut schema, &defaults);
    }
    let source = &mut schema["properties"]["sources"]["additionalProperties"];
    *source = json!({ "anyOf": [source.take(), { "const": false, "description": "Removes an inherited source." }] });
    (schema["title"], schema["required"]) = (json!("Marchland recipe"), json!(["format"]));
    schema
}

/// A file may inherit any key, and take any entry away.
fn as_one_file(schema: &mut Schema) {
    schema.remove("required");
    if let Some(Value::Object(keys)) = schema.get_mut("properties").filter(|keys| keys.get("key").is_some()) {
        keys.insert(
            "remove".into(),
            json!({ "type": "boolean", "description": "Takes the inherited entry with this key away." }),
        );
    }
}

fn add_defaults(schema: &mut Value, defaults: &Value) {
    for (key, default) in defaults.as_object().into_iter().flatten() {
        match schema.pointer_mut(&format!("/properties/{key}")) {
            Some(table) if default.is_object() => add_defaults(table, default),
            Some(plain) if !default.get(0).is_some_and(Value::is_object) => plain["default"] = default.clone(),
            _ => {}
        }
    }
}

impl<const MIN: i64, const MAX: i64> JsonSchema for Number<MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("Number from {MIN} to {MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": MIN, "maximum": MAX })
    }
}

impl<const MIN: u32, const MAX: u32> JsonSchema for Count<MIN, MAX> {
    fn schema_name() -> Cow<'static, str> {
        format!("Count from {MIN} to {MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

impl<T> JsonSchema for OneOrMany<T> {
    fn schema_name() -> Cow<'static, str> {
        "One or many".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": { "type": "string" } })
    }
}
