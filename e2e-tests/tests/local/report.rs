//! `label-consistency report`, on files.

use fastrand::Rng;
use label_consistency_e2e::advice::{self, Subject};
use label_consistency_e2e::objects::{autoscaler, object, owned, read, workload};
use serde_json::{Value, json};

use crate::workspace::{Workspace, team};

#[derive(Clone)]
struct Files {
    settings: Value,
    objects: Vec<Value>,
}

impl Subject for Files {
    fn report(&mut self) -> Value {
        Workspace::new(&self.settings, &self.objects).json("report")
    }

    fn label(&mut self, entry: &Value, key: &str) {
        let is_it = |object: &Value| {
            object["kind"] == entry["kind"] && object["metadata"]["name"] == entry["name"]
        };
        if !self.objects.iter().any(is_it) {
            self.objects.push(json!({"apiVersion": entry["apiVersion"], "kind": entry["kind"], "metadata": {"name": entry["name"]}}));
        }
        self.objects
            .iter_mut()
            .find(|object| is_it(object))
            .unwrap()["metadata"]["labels"][key] = "ops".into();
    }

    fn replace_settings(&mut self, fields: &Value) {
        self.settings
            .as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
    }
}

fn pod(name: &str, owner: &Value, cpu: &str) -> Value {
    let spec = json!({"containers": [{"resources": {"requests": {"cpu": cpu, "memory": "1Gi"}}}]});
    owned(object("Pod", "shop", name, json!({}), spec), owner)
}

/// One owner is attributed, one has a value that is not allowed, and one says `Team`.
fn store() -> Workspace {
    let set = |name, labels| workload("StatefulSet", "shop", name, labels);
    let [web, db, queue] = [
        set("web", json!({"team": "cart"})),
        set("db", json!({"team": "todo"})),
        set("queue", json!({"Team": "ops"})),
    ];
    let pods = [
        pod("web-0", &web, "500m"),
        pod("db-0", &db, "3"),
        pod("db-1", &db, "3"),
        pod("queue-0", &queue, "1.5"),
    ];
    let settings =
        json!({"keys": {"team": {"values": ["cart", "ops"]}}, "rules": [{"labels": ["team"]}]});
    Workspace::new(&settings, &[&[web, db, queue], &pods[..]].concat())
}

#[test]
fn it_counts_weighs_and_ranks() {
    let expected = "\
team                                             now  with the settings
  objects                 ██▒▒▒···············   14%   28%  2 of 7
  Pod CPU                 ▒···················    0%    6%  0.5 of 8.0 cores
  Pod memory              ▒▒▒▒▒···············    0%   25%  1.0 of 4.0 GiB

  Pod                     ▒▒▒▒▒···············    0%   25%  1 of 4
  StatefulSet             ██████··············   33%   33%  1 of 3

Fix first (objects gained by each alone)
     +3  label StatefulSet shop/db with `team` (manifests.yaml:3); its value
         `todo` is not allowed
     +2  label StatefulSet shop/queue with `team` (manifests.yaml:5)

Hints (objects gained by each alone)
     +2  the label `Team` looks like `team`: add it to `keys.team.aliases`
";
    assert_eq!(store().on_files("report --by kind").ok(), expected);
    assert_eq!(
        store().on_files("report --by value -o csv").ok(),
        "key,value,objects,objectsNow,objectsWithSettings,cpu,cpuNow,cpuWithSettings,memory,memoryNow,memoryWithSettings\n\
         team,,7,6,5,8,8,7.5,4294967296,4294967296,3221225472\n\
         team,cart,7,1,2,8,0,0.5,4294967296,0,1073741824\n"
    );
    let fix = json!({
        "apiVersion": "apps/v1", "kind": "StatefulSet", "namespace": "shop", "name": "db",
        "file": "manifests.yaml", "line": 3, "keys": ["team"], "gain": 3, "note": "its value `todo` is not allowed",
    });
    assert_eq!(store().json("report")["fixFirst"][0], fix);
    let codes = ["28", "29%", "101"].map(|percent| {
        store()
            .on_files(&format!("report --fail-under {percent}"))
            .code
    });
    assert_eq!(codes, [0, 1, 2]);
}

#[test]
fn a_name_stays_text_in_csv_and_markdown() {
    let web = workload(
        "Deployment",
        "=1+1,\"|`<b>\n",
        "web",
        json!({"team": "cart"}),
    );
    let workspace = Workspace::new(&team(), &[web]);
    let last_line = |format| {
        workspace
            .on_files(&format!("report --by namespace -o {format}"))
            .ok()
            .trim_end()
            .lines()
            .last()
            .unwrap()
            .to_owned()
    };
    assert_eq!(
        last_line("csv"),
        r#"team,"'=1+1,""|`<b>\n",1,1,1,0,0,0,0,0,0"#
    );
    assert_eq!(
        last_line("markdown"),
        r#"| `=1+1,"\|'<b>\n` | 100% | 100% | 1 of 1 |"#
    );
}

#[test]
fn what_cannot_be_read_or_used_is_not_passed_over() {
    let web = workload("Deployment", "shop", "web", json!({"team": "a b"}));
    let scaler = autoscaler("HorizontalPodAutoscaler", "web", &web);
    let report = Workspace::new(&team(), &[web.clone(), scaler.clone()]).json("report");
    assert_eq!(
        (
            &report["keys"][0]["objects"]["now"],
            &report["fixFirst"][0]["gain"]
        ),
        (&json!(0), &json!(2))
    );

    let orphan = Workspace::new(&team(), &[pod("web-0", &web, "1")]);
    assert!(
        orphan
            .on_files("report")
            .stderr
            .contains("owner was not found or cannot be read: 1")
    );
    assert_eq!(
        orphan.json("report")["fixFirst"][0]["note"],
        "better label its owner, but Deployment `web` is not in the input"
    );

    let mut policy = crate::manifest::documents(&team(), &["--module=m"])
        .pop()
        .unwrap();
    policy["spec"]["contextAwareResources"] = json!([]);
    let ungranted = Workspace::new(
        &policy,
        &[
            workload("Deployment", "shop", "web", json!({"team": "cart"})),
            scaler,
        ],
    );
    let hint = ungranted.json("report")["hints"][0].take();
    assert_eq!(
        (&hint["topic"], &hint["gain"]),
        (&json!("grant"), &json!(1))
    );
    assert_eq!(
        ungranted.json("explain hpa/web")["labels"][0]["fix"],
        hint["message"]
    );

    let anything = Workspace::new(
        &json!({"rules": [{"labels": ["*"]}]}),
        &[workload("Deployment", "shop", "web", json!({}))],
    );
    for command in ["report", "check"] {
        assert!(
            anything
                .on_files(command)
                .stderr
                .starts_with("warning: no rule has a label for any"),
            "{command}"
        );
    }
}

#[test]
fn the_gain_of_a_profile_counts_what_it_brings_into_scope() {
    let objects = read("examples/cloudnative-pg/manifests.yaml");
    assert_eq!(
        advice::follow(&mut Files {
            settings: team(),
            objects
        }),
        ["profile +3"]
    );
}

#[test]
fn its_advice_takes_the_messy_example_from_nothing_to_everything() {
    let objects = read("examples/cost-attribution/manifests.yaml");
    let steps = advice::follow(&mut Files {
        settings: team(),
        objects,
    });
    for topic in ["alias", "link", "kind"] {
        assert!(
            steps.iter().any(|step| step.starts_with(topic)),
            "no {topic} in {steps:?}"
        );
    }
}

#[test]
fn a_profile_that_is_off_and_an_action_that_does_not_write_are_hints() {
    let objects = read("examples/tortoise/manifests.yaml");
    let topics = |settings: Value| {
        let hints = Workspace::new(&settings, &objects).json("report")["hints"].take();
        Vec::from_iter(
            hints
                .as_array()
                .unwrap()
                .iter()
                .map(|hint| hint["topic"].as_str().unwrap().to_owned()),
        )
    };
    let rules = json!([{"labels": ["team"], "from": ["Tortoise"]}]);
    assert_eq!(topics(json!({"rules": rules})), ["profile"]);
    assert_eq!(
        topics(json!({"rules": rules, "operators": ["tortoise"], "action": "warn"})),
        ["action"]
    );
}

#[test]
fn every_fix_gains_what_it_promises() {
    let (mut checked, seeds) = (
        0,
        std::env::var("SEEDS").map_or(40, |seeds| seeds.parse().unwrap()),
    );
    for seed in 0..seeds {
        let mut files = random_files(&mut Rng::with_seed(seed));
        let report = files.report();
        let covered = |report: &Value| {
            report["keys"][0]["objects"]["withSettings"]
                .as_u64()
                .unwrap()
        };
        for fix in report["fixFirst"].as_array().unwrap() {
            let mut fixed = files.clone();
            fixed.label(fix, "team");
            assert_eq!(
                covered(&fixed.report()) - covered(&report),
                fix["gain"],
                "seed {seed}: {fix}\n{}",
                files.settings
            );
            checked += 1;
        }
    }
    assert!(checked > seeds, "only {checked} fixes were tried");
}

fn random_files(rng: &mut Rng) -> Files {
    let labels = |rng: &mut Rng| {
        rng.choice([
            json!({"team": "cart"}),
            json!({"team": ""}),
            json!({"team": "todo"}),
            json!({}),
            json!({}),
            json!({}),
        ])
        .unwrap()
    };
    let mut objects = Vec::from_iter(
        rng.bool()
            .then(|| object("Namespace", "", "shop", labels(rng), Value::Null)),
    );
    for name in ["a", "b"] {
        let widget = object("Widget", "shop", name, labels(rng), Value::Null);
        let mut deployment = workload("Deployment", "shop", name, labels(rng));
        if rng.bool() {
            deployment = owned(deployment, &widget);
        }
        let set = owned(
            workload("ReplicaSet", "shop", name, labels(rng)),
            &deployment,
        );
        objects.extend([
            pod(name, &set, "1"),
            autoscaler("HorizontalPodAutoscaler", name, &deployment),
            widget,
            deployment,
            set,
        ]);
    }
    let rule = |rng: &mut Rng| {
        let from = rng
            .choice([&[][..], &[], &["Deployment"], &["Widget"], &["Namespace"]])
            .unwrap();
        let to = rng
            .choice([
                &[][..],
                &[],
                &["Pod"],
                &["Deployment", "HorizontalPodAutoscaler"],
            ])
            .unwrap();
        json!({"labels": ["team"], "from": from, "to": to, "onConflict": rng.choice(["keep", "overwrite"]), "track": rng.bool()})
    };
    let rules = Vec::from_iter((0..rng.u8(1..4)).map(|_| rule(rng)));
    Files {
        settings: json!({"keys": {"team": {"values": ["cart", "ops"]}}, "rules": rules}),
        objects,
    }
}
