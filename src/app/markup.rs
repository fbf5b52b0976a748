//! The library's words, as the page shows them.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::support::text::regex;

/// A message with a capital letter and a full stop.
pub(super) fn sentence(message: &str) -> String {
    let mut words = message.to_owned();
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if words.ends_with(['.', '?']) { words } else { words + "." }
}

/// Our Markdown as HTML. Users' words are escaped in it already; even so, no link, image or tag of theirs gets through.
pub(super) fn html(markdown: &str) -> String {
    let is_spoiler =
        |tags: &str| regex!(r"^(<details><summary>[^<>]*</summary>|</details>)\s*$").is_match(tags);
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
        Event::Html(tags) | Event::InlineHtml(tags) if !is_spoiler(&tags) => Some(Event::Text(tags)),
        Event::Start(Tag::Link { .. } | Tag::Image { .. }) | Event::End(TagEnd::Link | TagEnd::Image) => None,
        other => Some(other),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_our_own_tags_are_markup() {
        assert_eq!(html("<img src=x> ![a](b) [c](d)"), "<p>&lt;img src=x&gt; a c</p>\n");
        let spoiler = "<details><summary>Answer</summary>\n\nB\n\n</details>\n";
        assert_eq!(html(spoiler), "<details><summary>Answer</summary>\n<p>B</p>\n</details>\n");
    }
}
