//! Our SVG as PDF and as PNG.

use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{Group, Node, Options, Tree};

use super::geometry::Point;
use crate::support::text::quoted;
use crate::support::wording::{Setting, aside, words};
use crate::support::{Error, Result, limits};

const POINTS_IN_A_PIXEL: f32 = 0.75;
/// Readers of PDF refuse a longer page.
const LONGEST_PAGE: f32 = 14_400.0;
/// A PNG has twice the pixels of a slide, so that it is sharp on a projector.
const SHARPNESS: f32 = 2.0;
/// Any smaller, and the numbers could not be read.
const LEAST_SCALE: f32 = 0.75;

pub(crate) type AddFonts = fn(&mut Database);

pub(crate) struct Printer {
    options: Options<'static>,
}

impl Printer {
    /// Refuses pages that are too much to print. Our own fonts come first, so a picture is the same everywhere;
    /// `add_fonts` may bring others, for the letters that ours lack.
    pub fn new(pages: &[String], add_fonts: Option<AddFonts>) -> Result<Self> {
        // Setting text is most of the work.
        limits::PRINTED_TEXTS.check(pages.iter().map(|svg| svg.matches("<text ").count()).sum())?;
        let mut options = Options::default();
        for font in [dejavu::sans::regular(), dejavu::sans::bold(), dejavu::sans_mono::regular()] {
            options.fontdb_mut().load_font_data(font.to_vec());
        }
        if let Some(add_fonts) = add_fonts {
            add_fonts(options.fontdb_mut());
        }
        Ok(Self { options })
    }

    /// A page for each SVG. Its text stays text, and the fonts are embedded.
    pub fn pdf<'a>(&self, pages: impl IntoIterator<Item = &'a String>) -> Result<Vec<u8>> {
        let mut document = Document::new();
        for svg in pages {
            let tree = self.parse(svg)?;
            let (width, height) = (tree.size().width(), tree.size().height());
            let scale = POINTS_IN_A_PIXEL.min(LONGEST_PAGE / width.max(height));
            let size = Size::from_wh(width * scale, height * scale).expect("a picture has margins");
            let mut page = document.start_page_with(PageSettings::new(size));
            page.surface().draw_svg(&tree, size, SvgSettings::default());
        }
        document.finish().map_err(failure)
    }

    pub fn png(&self, svg: &str) -> Result<Vec<u8>> {
        let tree = self.parse(svg)?;
        let size = Point::new(tree.size().width(), tree.size().height());
        let scale = (SHARPNESS * size.fit()).max(LEAST_SCALE);
        let [width, height] = [size.x, size.y].map(|length| (length * scale).round().max(1.0) as u32);
        limits::PNG_PIXELS.check((width as usize).saturating_mul(height as usize))?;
        let mut pixels = Pixmap::new(width, height).expect("a size within the limit");
        let transform = Transform::from_scale(width as f32 / size.x, height as f32 / size.y);
        resvg::render(&tree, transform, &mut pixels.as_mut());
        pixels.encode_png().map_err(failure)
    }

    fn parse(&self, svg: &str) -> Result<Tree> {
        let tree = Tree::from_str(svg, &self.options).map_err(failure)?;
        match missing_letter(tree.root()) {
            None => Ok(tree),
            Some(letter) => {
                Err(Error::new(format!("no font on this computer has {}", quoted(letter))).help(words![
                    "install a font that has it, such as one of Noto's",
                    aside(words![", or use ", Setting::Format.to("svg")])
                ]))
            }
        }
    }
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot print the picture: {cause}"))
}

/// A letter that would be drawn as an empty box, which is glyph 0 of any font.
fn missing_letter(group: &Group) -> Option<&str> {
    group.children().iter().find_map(|node| match node {
        Node::Group(group) => missing_letter(group),
        Node::Text(text) => {
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            glyphs.find(|glyph| glyph.id.0 == 0).map(|glyph| glyph.text.as_str())
        }
        _ => None,
    })
}
