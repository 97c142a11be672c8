//! Writes a vite.config, or adds the plugin to one that is as plain as Vite's templates.

pub const PLUGIN_MODULE: &str = "@spawnite/runtime/vite";
const EXPORT: &str = "export default";

pub fn import(quote: char) -> String {
    format!("import {{ spawnite }} from {quote}{PLUGIN_MODULE}{quote}")
}

pub fn fresh() -> String {
    let config = "defineConfig({\n  plugins: [spawnite()],\n})";
    format!("{};\nimport {{ defineConfig }} from \"vite\";\n\n{EXPORT} {config};\n", import('"'))
}

/// None unless the file is imports and line comments, and then an exported object that starts with
/// its list of plugins. Anything else would need a JavaScript parser.
pub fn with_plugin(text: &str) -> Option<String> {
    let (head, config) = text.split_at(text.find(EXPORT)?);
    let is_comment = |line: &&str| line.trim().is_empty() || line.starts_with("//");
    let is_plain = |line| is_comment(&line) || line.starts_with("import ") && !line.contains("/*");
    let object = config[EXPORT.len()..].trim_start();
    let object = object.strip_prefix("defineConfig(").unwrap_or(object).strip_prefix('{')?;
    let plugins = object.trim_start().strip_prefix("plugins: [")?;
    let starts_a_line = head.is_empty() || head.ends_with('\n');
    // A spread could replace the list.
    if !starts_a_line || !head.lines().all(is_plain) || config.contains("...") || text.contains("spawnite") {
        return None;
    }
    // After the comments at the top, which may have to come first.
    let comments: String = head.split_inclusive('\n').take_while(is_comment).collect();
    let import = import(if head.contains('\'') { '\'' } else { '"' });
    let stop = if head.contains(';') { ";" } else { "" };
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let plugin = match &plugins[..plugins.len() - plugins.trim_start().len()] {
        _ if plugins.trim_start().starts_with(']') => "spawnite()".into(),
        "" => "spawnite(), ".into(),
        gap => format!("{gap}spawnite(),"),
    };
    let middle = &text[comments.len()..text.len() - plugins.len()];
    Some(format!("{comments}{import}{stop}{end}{middle}{plugin}{plugins}"))
}

#[cfg(test)]
mod tests {
    use super::{import, with_plugin};

    #[test]
    fn the_plugin_joins_the_config_s_own_list() {
        for (before, after) in [
            ("defineConfig({ plugins: [] })", "defineConfig({ plugins: [spawnite()] })"),
            ("{ plugins: [\n  a(),\n] }", "{ plugins: [\n  spawnite(),\n  a(),\n] }"),
            ("{\n  plugins: [a()], base: \"é\" }", "{\n  plugins: [spawnite(), a()], base: \"é\" }"),
        ] {
            let expected = format!("// top\n{}\nexport default {after}", import('"'));
            assert_eq!(with_plugin(&format!("// top\nexport default {before}")), Some(expected));
        }
    }

    #[test]
    fn a_config_that_is_not_plain_is_left_alone() {
        for config in [
            "export default config",
            "export default { plugins }",
            "export default { plugins: mine() }",
            "export default { plugins: [], ...shared }",
            "export default { css: { plugins: [] } }",
            "export default mergeConfig({ plugins: [] }, other)",
            "export default { plugins: [spawnite()] }",
            "// export default { plugins: [] }\nexport default mine",
            "/*\nexport default { plugins: [] }\n*/\nexport default mine",
            "const text = `\nexport default { plugins: [] }`",
        ] {
            assert_eq!(with_plugin(config), None, "{config}");
        }
    }
}
