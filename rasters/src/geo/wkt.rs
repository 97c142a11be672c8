//! The syntax that all versions of well-known text share: `KEYWORD["name", 1.5, OTHER[…]]`.

const MAX_DEPTH: usize = 16;

#[derive(Default)]
pub struct Node {
    /// In upper case.
    pub keyword: String,
    /// Its texts and numbers.
    pub values: Vec<String>,
    pub children: Vec<Node>,
}

impl Node {
    /// A node with no keyword that holds all of the text's. ESRI writes a vertical system after the horizontal one.
    pub fn parse(text: &str) -> Option<Self> {
        let (mut open, mut word, mut is_quoted) = (vec![Self::default()], String::new(), false);
        for letter in text.chars() {
            match letter {
                '"' => is_quoted = !is_quoted,
                _ if is_quoted => word.push(letter),
                '[' | '(' if open.len() == MAX_DEPTH => return None,
                '[' | '(' => {
                    open.push(Self { keyword: std::mem::take(&mut word).to_uppercase(), ..Self::default() })
                }
                ',' | ']' | ')' => {
                    if !word.is_empty() {
                        open.last_mut()?.values.push(std::mem::take(&mut word));
                    }
                    if letter != ',' {
                        let closed = open.pop()?;
                        open.last_mut()?.children.push(closed);
                    }
                }
                _ if letter.is_whitespace() => {}
                _ => word.push(letter),
            }
        }
        open.pop().filter(|_| open.is_empty())
    }

    pub fn name(&self) -> &str {
        self.values.first().map_or("", String::as_str)
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.values.get(index)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| keywords.contains(&&*child.keyword))
    }

    /// The first node, at any depth, that passes a test.
    pub fn find(&self, test: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) { Some(self) } else { self.children.iter().find_map(|child| child.find(test)) }
    }

    pub fn descendant(&self, keywords: &[&str]) -> Option<&Self> {
        self.find(&|node| keywords.contains(&&*node.keyword))
    }
}
