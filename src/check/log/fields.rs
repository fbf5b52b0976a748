//! Finds the node and the distance in one printed line, by the words that stand before its values.

use foldhash::HashMap;

use super::Strangers;
use super::tokens::{Lexicon, Token};
use crate::space::Node;
use crate::text::regex;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    /// With the node that has this number for a name.
    Number(i64, Option<Node>),
    Node(Node),
}

/// What the words before a value say of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Popped,
    Plain,
    /// Usually not the dequeues, but one real program prints `q.append:` after its pop.
    Pushed,
    Distance,
    /// A distance or a counter.
    Step,
    Counter,
    Row,
    Column,
    /// `from 0:`, after which the log may follow on the same line.
    Origin,
    /// A queue, a path, an answer or a banner.
    Aside,
}

fn role(label: &str) -> Role {
    let rules = [
        (
            regex!(r"\b(d|dis|dst|dist|distance|depth|level|lvl|layer|cost|moves|hops)( is| of)?$"),
            Role::Distance,
        ),
        (regex!(r"\b(steps?|time|t|minutes?|count|cnt)$"), Role::Step),
        (regex!(r"\b(iteration|iter|round|turn)$"), Role::Counter),
        (regex!(r"\b(r|row)$"), Role::Row),
        (regex!(r"\b(c|col|column)$"), Role::Column),
        (
            regex!(r"\b(pop|deq|poll|remov|tak|took|explor|expand|cur\b|curr|process|visiting|shift)"),
            Role::Popped,
        ),
        (regex!(r"\b(order|sequence)$"), Role::Plain),
        (
            regex!(r"\b(enq|push|add|append|offer|discover|neighbo|skip|mark|check|insert|already)"),
            Role::Pushed,
        ),
        (
            regex!(
                r"\b(path|route|shortest|distances?|answer|reached|total|found|goal|target|end|size|rows|length|number|parent|edges?|graph|adj\w*|line)\b"
            ),
            Role::Aside,
        ),
        (regex!(r"\b(from|start|starting|source|root)\b"), Role::Origin),
        (regex!(r"\b(q|queue|frontier|stack|fringe|seen|via|to)$|^(q|queue) "), Role::Aside),
    ];
    rules.into_iter().find(|(words, _)| words.is_match(label)).map_or(Role::Plain, |(_, role)| role)
}

/// A run of values, and the words before it.
struct Field {
    /// Where its words end in the line's label, which holds all its words so far.
    label_end: usize,
    role: Role,
    values: Vec<Value>,
    is_in_square_brackets: bool,
}

/// What one line says.
pub(super) struct Statement {
    /// The words up to the node, which the lines from one print statement share.
    pub shape: String,
    pub role: Role,
    pub values: Vec<Value>,
    pub distance: Option<i64>,
    pub step: Option<i64>,
}

pub(super) struct LineReader<'a> {
    lexicon: &'a Lexicon<'a>,
    starts: &'a [Node],
    roles: HashMap<String, Role>,
    pub strangers: Strangers,
}

impl<'a> LineReader<'a> {
    pub fn new(lexicon: &'a Lexicon<'a>, starts: &'a [Node]) -> Self {
        Self { lexicon, starts, roles: HashMap::default(), strangers: Strangers::default() }
    }

    fn role(&mut self, label: &str) -> Role {
        if let Some(&known) = self.roles.get(label) {
            return known;
        }
        *self.roles.entry(label.to_owned()).or_insert(role(label.trim()))
    }

    /// The values that the token at `index` stands for; none if it is a word.
    fn values(&mut self, tokens: &[Token<'_>], index: usize, has_values: bool) -> Vec<Value> {
        let next = tokens.get(index + 1).copied();
        let is_label = |word: &str, reader: &mut Self| {
            next == Some(Token::Mark('='))
                && reader.role(&word.to_lowercase()) != Role::Plain
                && (has_values || word.len() > 1)
                || next == Some(Token::Mark(':'))
                    && word.len() > 1
                    && index == 0
                    && reader.role(&word.to_lowercase()) != Role::Plain
        };
        let is_last = tokens[index + 1..].iter().all(|token| matches!(token, Token::Mark(_)));
        let whole_log = |text: &str| {
            self.lexicon.run_together(text).filter(|nodes| is_last && self.starts.contains(&nodes[0]))
        };
        match tokens[index] {
            Token::Number(_, text) | Token::Word(text) if !has_values && whole_log(text).is_some() => {
                whole_log(text).into_iter().flatten().map(Value::Node).collect()
            }
            Token::Number(number, text) => vec![Value::Number(number, self.lexicon.node(text))],
            Token::Name(node, text) if !is_label(text, self) => vec![Value::Node(node)],
            Token::Word(text)
                if !matches!(next, Some(Token::Mark('=' | '.'))) && self.is_stranger(tokens, index, text) =>
            {
                vec![Value::Node(self.strangers.add(text))]
            }
            _ => Vec::new(),
        }
    }

    /// A word that stands where a name would, such as `X` in `A B X D`, must not be passed over.
    fn is_stranger(&mut self, tokens: &[Token<'_>], index: usize, word: &str) -> bool {
        let is_name = |token: &&Token<'_>| !matches!(token, Token::Mark(mark) if *mark != ':');
        let (before, after) =
            (tokens[..index].iter().rev().find(is_name), tokens[index + 1..].iter().find(is_name));
        let is_between_names = matches!((before, after), (Some(Token::Name(..)), Some(Token::Name(..))));
        let is_link = || regex!(r"^(?i:and|then|at|by|with|is)$").is_match(word);
        (self.lexicon.resembles_a_name(word) && !matches!(after, Some(Token::Mark(_))))
            || (is_between_names && self.role(&word.to_lowercase()) == Role::Plain && !is_link())
    }

    fn fields(&mut self, tokens: &[Token<'_>], label: &mut String) -> Vec<Field> {
        let (mut fields, mut label_start, mut is_open, mut depth) = (Vec::<Field>::new(), 0, false, 0);
        for (index, &token) in tokens.iter().enumerate() {
            let next = tokens.get(index + 1);
            match (token, fields.last().filter(|_| is_open)) {
                (Token::Mark('[' | '{'), field) => {
                    // A list after a node is its queue or its path, but `[0, 0] [1, 0]` is two cells.
                    if depth == 0
                        && field.is_some_and(|field| {
                            !field.is_in_square_brackets || matches!(next, Some(Token::Mark(_)))
                        })
                    {
                        label.push_str("queue ");
                        is_open = false;
                    }
                    depth += 1;
                }
                (Token::Mark(']' | '}'), _) => depth -= 1,
                (Token::Mark(':'), Some(field)) if field.role == Role::Origin => is_open = false,
                (Token::Mark(_), _) => {}
                (Token::Number(_, text) | Token::Name(_, text) | Token::Word(text), _) => {
                    let values = self.values(tokens, index, !fields.is_empty());
                    if values.is_empty() {
                        // The name of a type, as in `deque([...])` or `np.int64(3)`, says nothing.
                        if !(regex!(r"^(np|u?int[0-9]+|deque|tuple|Point|Pair|Pos|Position|Coord)$")
                            .is_match(text)
                            && matches!(next, Some(Token::Mark('(' | '.' | '['))))
                        {
                            label.extend(
                                text.chars()
                                    .flat_map(char::to_lowercase)
                                    .map(|c| if c == '_' { ' ' } else { c })
                                    .chain([' ']),
                            );
                            is_open = false;
                        }
                        continue;
                    }
                    if !is_open {
                        let role = self.role(&label[label_start..]);
                        fields.push(Field {
                            label_end: label.len(),
                            role,
                            values: Vec::new(),
                            is_in_square_brackets: depth > 0,
                        });
                        label_start = label.len();
                    }
                    if let Some(field) = fields.last_mut() {
                        field.values.extend(values);
                        let is_number = matches!(field.role, Role::Distance | Role::Step | Role::Counter);
                        if is_number && !matches!(field.values[0], Value::Number(..)) {
                            field.role = Role::Aside;
                        }
                        is_open = !is_number || field.role == Role::Aside;
                    }
                }
            }
        }
        fields
    }

    pub fn read(&mut self, tokens: &[Token<'_>]) -> Option<Statement> {
        let mut label = String::new();
        let mut fields = self.fields(tokens, &mut label);
        let number = |role: Role| {
            fields.iter().find_map(|field| {
                if let (true, Value::Number(number, _)) = (field.role == role, field.values[0]) {
                    Some(number)
                } else {
                    None
                }
            })
        };
        let (distance, step) = (number(Role::Distance), number(Role::Step));

        let popped = fields.iter().position(|field| field.role == Role::Popped);
        let first = fields.iter().position(|field| {
            !matches!(field.role, Role::Distance | Role::Step | Role::Counter | Role::Origin)
        })?;
        let place = if matches!(fields[first].role, Role::Aside | Role::Pushed) {
            popped.unwrap_or(first)
        } else {
            first
        };
        let mut rest = fields.drain(place..);
        let Field { label_end, role, mut values, .. } =
            rest.next().filter(|field| field.role != Role::Aside)?;
        // `r=1 c=0`, `x=1 y=0`.
        if let ([Value::Number(..)], Some(second), true) =
            (&values[..], rest.next(), self.lexicon.names.space.is_grid())
            && matches!(second.role, Role::Plain | Role::Row | Role::Column)
        {
            values.extend(second.values);
            let wants_row_first = self.lexicon.names.coordinates.axes == crate::space::Axes::RowColumn;
            if (role, second.role)
                == if wants_row_first { (Role::Column, Role::Row) } else { (Role::Row, Role::Column) }
            {
                values.swap(0, 1);
            }
        }
        label.truncate(label_end);
        let verb = regex!(r" (r|row|c|col|column|x|d|dist|distance|step) ").replace_all(&label, " ");
        let role = if matches!(role, Role::Row | Role::Column | Role::Plain) && !label.is_empty() {
            self.role(&verb)
        } else {
            role
        };
        Some(Statement { shape: label, role, values, distance, step })
    }
}
