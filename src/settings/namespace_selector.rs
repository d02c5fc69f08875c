//! A rule's `namespaceSelector`, read so that each mistake has its place.

use super::field::Field;
use super::keys;
use crate::kubernetes::selector::{Operator, Requirement, Selector};
use crate::kubernetes::syntax;

/// `None` for one that matches every namespace.
pub fn parse(field: &Field) -> Option<Selector> {
    let [labels, expressions] = field
        .present()?
        .fields(["matchLabels", "matchExpressions"])?;
    let label = |(key, value): (&str, Field)| {
        let (key, value) = (keys::key(&value, key), label_value(&value));
        Some(Requirement {
            key: key?,
            operator: Operator::In(vec![value?]),
        })
    };
    let mut requirements: Vec<Requirement> = labels.entries().filter_map(label).collect();
    requirements.extend(expressions.list(expression));
    (!requirements.is_empty()).then_some(Selector(requirements))
}

#[derive(Clone, Copy)]
enum OperatorName {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

fn expression(field: &Field) -> Option<Requirement> {
    let [key, operator, values] = field.fields(["key", "operator", "values"])?;
    let key = key.text().and_then(|text| keys::key(&key, text));
    let name = operator.choice(&[
        ("In", OperatorName::In),
        ("NotIn", OperatorName::NotIn),
        ("Exists", OperatorName::Exists),
        ("DoesNotExist", OperatorName::DoesNotExist),
    ])?;
    let operator = match (name, values.present()) {
        (OperatorName::In, Some(values)) => Operator::In(values.list(label_value)),
        (OperatorName::NotIn, Some(values)) => Operator::NotIn(values.list(label_value)),
        (OperatorName::Exists, None) => Operator::Exists,
        (OperatorName::DoesNotExist, None) => Operator::DoesNotExist,
        (_, None) => return values.refuse("`In` and `NotIn` need at least one value"),
        (_, Some(_)) => {
            return values.refuse("`Exists` and `DoesNotExist` take no values; remove them");
        }
    };
    Some(Requirement {
        key: key?,
        operator,
    })
}

fn label_value(field: &Field) -> Option<String> {
    field.checked(syntax::is_value, syntax::VALUE_SYNTAX)
}
