//! A missing translation would fall back to English unnoticed.

fn placeholders(sentence: &str) -> Vec<&str> {
    let mut names: Vec<_> = sentence.split("%{").skip(1).filter_map(|rest| rest.split('}').next()).collect();
    names.sort_unstable();
    names
}

#[test]
fn every_sentence_is_in_three_languages_with_the_same_placeholders() {
    let lines: Vec<_> = include_str!("../locales/errors.yml").lines().skip(1).collect();
    for entry in lines.chunks(4) {
        assert!(
            include_str!("../src/error.rs").contains(&format!("\"{}\"", entry[0].trim_end_matches(':'))),
            "{}",
            entry[0]
        );
        for (place, language) in [(1, "  en: "), (2, "  ru: "), (3, "  pt: ")] {
            assert!(entry[place].starts_with(language), "{}", entry[0]);
            assert_eq!(placeholders(entry[place]), placeholders(entry[1]));
        }
    }
}
