//! Resource quantities, which have many spellings of one amount.

/// Whether both are quantities, and the same amount: `1Gi` is `1073741824`.
pub fn same_amount(a: &str, b: &str) -> bool {
    millis(a).is_some_and(|amount| Some(amount) == millis(b))
}

/// In thousandths, rounded up, as the API server stores a Pod's resources.
pub fn millis(text: &str) -> Option<u128> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let number_length = text
        .find(|c: char| !c.is_ascii_digit() && c != '.')
        .unwrap_or(text.len());
    let (number, suffix) = text.split_at(number_length);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u128 = [whole, fraction].concat().parse().ok()?;

    let (power_of_two, power_of_ten) = scale(suffix)?;
    let amount = digits.checked_mul(1 << power_of_two)?;
    let exponent = i32::from(power_of_ten) + 3 - i32::try_from(fraction.len()).ok()?;
    let factor = 10_u128.checked_pow(exponent.unsigned_abs())?;
    if exponent < 0 {
        Some(amount.div_ceil(factor))
    } else {
        amount.checked_mul(factor)
    }
}

/// The powers of two and of ten that a suffix stands for.
fn scale(suffix: &str) -> Option<(u8, i8)> {
    const BINARY: [&str; 6] = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    if let Some((power, _)) = (10..)
        .step_by(10)
        .zip(BINARY)
        .find(|(_, known)| *known == suffix)
    {
        return Some((power, 0));
    }
    if let Some((power, _)) = (-9..)
        .step_by(3)
        .zip(DECIMAL)
        .find(|(_, known)| *known == suffix)
    {
        return Some((0, power));
    }
    Some((0, suffix.strip_prefix(['e', 'E'])?.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings() {
        for (a, b, expected) in [
            ("1Gi", "1073741824", true),
            ("1.5Gi", "1536Mi", true),
            ("0.5", "500m", true),
            (".5", "+500000u", true),
            ("1e3", "1k", true),
            ("1E", "1E18", true),
            ("0.0001", "1m", true),
            ("0", "0Ki", true),
            ("1G", "1Gi", false),
            ("1", "1001m", false),
            ("", "", false),
            ("lots", "lots", false),
            ("1e99", "1e99", false),
        ] {
            assert_eq!(same_amount(a, b), expected, "{a} and {b}");
        }
    }
}
